"""From a model's name in the configuration to a model that answers."""

import asyncio

from agent_mcp.errors import InputError
from agent_mcp.models.interface import ChatModel

_PROVIDER_PREFIXES = ("anthropic", "deepseek", "ollama", "openai")


def provider_and_name(name: str, provider: str) -> tuple[str, str]:
    """`openai:gpt-5` names its own provider; `gemma4:e4b` does not."""
    name, provider = name.strip(), provider.strip().lower()
    prefix, _, rest = name.partition(":")
    if rest and prefix in _PROVIDER_PREFIXES and provider in ("ollama", prefix):
        return prefix, rest
    return provider, name


async def resolve_model(
    name: str, provider: str = "ollama", use_init_chat_model: bool = False
) -> ChatModel | None:
    """The model, or None where the built-in planner is to serve.

    The provider alone picks the path, whatever `use_init_chat_model` says: for Ollama,
    `init_chat_model` would build a client that cuts long prompts in silence.
    """
    provider, name = provider_and_name(name, provider)
    if name.lower() == "builtin":
        return None
    if not name:
        raise InputError("The model's name is empty. Give a name, `auto` or `builtin`.")
    if provider == "ollama":
        return await _ollama_model(name)
    if name.lower() == "auto":
        raise InputError(f"`model: auto` looks only in Ollama. Name the {provider} model to use.")

    from agent_mcp.models.guarded import GuardedModel
    from agent_mcp.models.providers import ProviderBackend

    # In a thread, because a provider's package takes seconds to import.
    return GuardedModel(await asyncio.to_thread(ProviderBackend, name, provider))


async def _ollama_model(name: str) -> ChatModel | None:
    from agent_mcp.models.ollama_service import OllamaService

    service = OllamaService()
    model = None
    try:
        chosen = await service.default_model() if name.lower() == "auto" else name
        if chosen:
            description = await service.describe(chosen)

            from agent_mcp.models.guarded import GuardedModel
            from agent_mcp.models.ollama_chat import OllamaBackend

            model = GuardedModel(OllamaBackend(service, description))
    finally:
        if model is None:
            await service.aclose()
    return model
