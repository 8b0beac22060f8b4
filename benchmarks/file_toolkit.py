"""Fuzz LangChain's file-management toolkit, rooted in a temporary folder.

It needs langchain-community, which the project does not depend on.
"""

from tempfile import TemporaryDirectory

from langchain_community.agent_toolkits import FileManagementToolkit

from agent_testkit.fuzz import FuzzFailure, fuzz_tool


def main():
    for index in range(len(FileManagementToolkit().get_tools())):
        with TemporaryDirectory() as root:
            tool = FileManagementToolkit(root_dir=root).get_tools()[index]
            known = ()
            while True:  # Each kind of crash hides the next, so go on with it excused.
                try:
                    tally = fuzz_tool(tool, [root], raises=known, seed=0)
                except FuzzFailure as failure:
                    print(*(line[:160] for line in str(failure).splitlines()[:2]), sep="\n  ")
                    if failure.kind != "crash":
                        break
                    known += (type(failure.__cause__),)
                else:
                    print(f"{tool.name}: nothing else in {tally.accepted + tally.refused} calls")
                    break


if __name__ == "__main__":
    main()
