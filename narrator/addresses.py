"""Base URLs: checking one, and telling whether two are the same place."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from engine.refusal import Refusal

MAX_LENGTH = 2_000


def checked_url(text: str) -> str:
    """The base URL with no trailing slash. No message repeats it, because a key may have been pasted by mistake."""
    example = "Write it like http://localhost:11434/v1."
    text = text.strip()
    if not text.lower().startswith(("http://", "https://")):
        raise Refusal(f"The base URL must begin with http:// or https://. {example}")
    if len(text) > MAX_LENGTH or " " in text or not text.isprintable():
        raise Refusal(f"The base URL is too long, or has a space or a hidden character in it. {example}")
    try:
        parts = urlsplit(text)
        if not (parts.hostname or "").encode("idna") or parts.port == 0:
            raise ValueError
    except ValueError:
        raise Refusal(f"The base URL has no usable host and port. {example}") from None
    if "@" in parts.netloc or "?" in text or "#" in text:
        raise Refusal("The base URL cannot hold @, ? or #. Remove that part, and put any key in NARRATOR_API_KEY.")
    # Providers' pages often show the whole route.
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


def same_address(one: str, other: str) -> bool:
    return _address(one) == _address(other)


def _address(url: str) -> tuple[str, str | None, int, str]:
    parts = urlsplit(url)
    host = "localhost" if parts.hostname == "127.0.0.1" else parts.hostname
    # The path counts, because a gateway can serve several owners from one host.
    return parts.scheme, host, parts.port or (443 if parts.scheme == "https" else 80), parts.path.removesuffix("/v1")


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        # Servers print 0.0.0.0 as their address, and people copy it.
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
