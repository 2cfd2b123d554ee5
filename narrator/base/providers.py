"""Where endpoints are: checking and comparing base URLs, and the well-known providers."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from engine.refusal import Refusal
from engine.values import Value

MAX_LENGTH = 2_000


class Provider(Value):
    name: str
    base_url: str
    key_variable: str | None = None

    @property
    def local(self) -> bool:
        return is_loopback(self.base_url)


RESOURCE = "RESOURCE"  # The part of Azure's address that differs for each customer.

PROVIDERS = (
    Provider("ollama", "http://localhost:11434/v1"),
    Provider("llama.cpp", "http://localhost:9931/v1", "LLAMA_API_KEY"),
    Provider("llama.cpp-8080", "http://localhost:8080/v1", "LLAMA_API_KEY"),
    Provider("lmstudio", "http://localhost:1234/v1", "LM_API_TOKEN"),
    Provider("vllm", "http://localhost:8000/v1", "VLLM_API_KEY"),
    Provider("koboldcpp", "http://localhost:5001/v1"),
    Provider("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    Provider("azure", f"https://{RESOURCE}.openai.azure.com/openai/v1", "AZURE_OPENAI_API_KEY"),
    Provider("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    Provider("groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    Provider("together", "https://api.together.ai/v1", "TOGETHER_API_KEY"),
    Provider("deepseek", "https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    Provider("mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    Provider("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    Provider("anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
)


def provider_at(base_url: str) -> Provider | None:
    general = re.sub(r"(?i)^https://[a-z0-9-]+(?=\.openai\.azure\.com)", f"https://{RESOURCE}", base_url)
    return next((provider for provider in PROVIDERS if same_address(provider.base_url, general)), None)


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
