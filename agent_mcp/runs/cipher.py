"""Encrypting what an unfinished run keeps in order to resume, which may hold its secrets."""

import hmac
import os
from functools import cached_property
from typing import TYPE_CHECKING

from agent_mcp.disk import paths
from agent_mcp.errors import StorageError
from agent_mcp.privacy import redaction

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE_BYTES = 12


def seal_key() -> bytes:
    """The home's one secret, which seals finished runs and encrypts unfinished ones."""
    path = paths.home() / "seal.key"
    return redaction.saved_secret(path, if_removed="earlier runs count as changed").encode()


class Cipher:
    def __init__(self, seal_key: bytes) -> None:
        self._key = hmac.digest(seal_key, b"unfinished runs", "sha256")

    @cached_property
    def _aes(self) -> "AESGCM":
        # Here, since a command that only reads finished runs needs no cipher.
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._key)

    def encrypt(self, text: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._aes.encrypt(nonce, text.encode(), None)

    def decrypt(self, stored: bytes | str) -> str:
        """What was stored as text is returned as it is."""
        if isinstance(stored, str):
            return stored
        from cryptography.exceptions import InvalidTag

        try:
            return self._aes.decrypt(stored[:_NONCE_BYTES], stored[_NONCE_BYTES:], None).decode()
        except (InvalidTag, ValueError):
            raise StorageError(
                "What this run kept in order to resume is damaged, or seal.key has been replaced."
            ) from None
