"""Record HTTP traffic once, and replay it strictly. Knows neither LangChain nor pytest."""
