"""Every text of a source, with its origin, state and box. Search, lint and diff all read this."""

from oni.texts.providers import TEXT_TAGS
from oni.texts.text import OniText, Site, Text
from oni.texts.walk import all_texts, text_at, texts_of

__all__ = [
    "TEXT_TAGS",
    "OniText",
    "Site",
    "Text",
    "all_texts",
    "text_at",
    "texts_of",
]
