"""Planning with a chat model: the model reads the request, and code checks facts.

Nothing here holds a list of words, so a request may be in any language.
"""
