"""The worker: an agent whose chat model calls tools one after another. Start at `loop`.

Nothing is imported here, so that the server can use `run_files` without loading LangChain.
"""
