"""Typed access to what the page posts."""

from typing import Any

from rdsolve.files.fields import Field

Json = dict[str, Any]


class Posted:
    """A JSON object. Indexing gives a `Field`, and a missing key is the sender's error."""

    def __init__(self, field: Field) -> None:
        self._field, self._entries = field, field.entries()

    @classmethod
    def of(cls, data: object) -> "Posted":
        return cls(Field(data, ""))

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __getitem__(self, key: str) -> Field:
        if key not in self._entries:
            raise self._field.error(f"the request has no {key}")
        return self._entries[key]

    def get(self, key: str, default: object) -> Field:
        return self._entries.get(key, Field(default, "", key))

    def table(self, key: str) -> "Posted":
        return Posted(self[key])
