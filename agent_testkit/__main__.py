from agent_testkit.cli import main

main()
