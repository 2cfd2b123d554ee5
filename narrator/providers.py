"""The well-known providers and local servers."""

import re
from dataclasses import dataclass

from narrator.addresses import is_loopback, same_address


@dataclass(frozen=True)
class Provider:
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
