"""The same data as TOML in many layouts, with a numbered comment wherever one can stand."""

import json


class Writer:
    """`owners` gives each comment's key and list item. One between keys has neither."""

    def __init__(self, rng):
        self.rng, self.owners = rng, {}

    def comment(self, path=None, item=None):
        if self.rng.random() < 0.4:
            return ""
        text = f"# C{len(self.owners):03} " + self.rng.choice(["", "it's", '"a = [', "[x] # }"])
        self.owners[text.strip()] = path, item
        return "  " + text.strip()

    def above(self, indent="", path=None):
        comment = self.comment(path).strip()
        return self.rng.choice(["", "", "\n"]) + (f"{indent}{comment}\n" if comment else "")

    def key(self, names):
        spellings = (self.rng.choice([n, n, n, n.upper(), f'"{n}"', f"'{n}'"]) for n in names)
        return self.rng.choice([".", ".", " . "]).join(spellings)

    def scalar(self, value):
        if isinstance(value, str) and "'" not in value:
            return self.rng.choice([json.dumps(value), f"'{value}'", f'"""{value}"""'])
        return json.dumps(value)

    def value(self, path, value):
        rng = self.rng
        if isinstance(value, dict):
            pairs = (f"{self.key([k])} = {self.value((*path, k), v)}" for k, v in value.items())
            return "{ " + ", ".join(pairs) + " }"
        if not isinstance(value, list):
            return self.scalar(value)
        style = rng.choice(["flat", "tall", "tall", "ragged", "commas first"])
        if style == "flat" or "board" in path:
            return "[" + ", ".join(self.value(path, item) for item in value) + "]"
        text = "[" + self.comment(path) + "\n"
        for number, item in enumerate(value, 1):
            comma = "," * (number < len(value) or rng.random() < 0.5)
            if style == "commas first":
                text += f" {',' * (number > 1)} {self.scalar(item)}{self.comment(path, item)}\n"
            elif style == "ragged" and rng.random() < 0.5:
                text += f" {self.scalar(item)}{comma}"
            else:
                text += self.above("  ", path) if text.endswith("\n") else ""
                text += f"  {self.scalar(item)}{comma}{self.comment(path, item)}\n"
        return text + "]"

    def pairs(self, path, names, value):
        """Lines for a key of the table that `path` is."""
        if isinstance(value, dict) and value and self.rng.random() < 0.7:
            return "".join(self.pairs(path, [*names, k], v) for k, v in value.items())
        whole = (*path, *names)
        key = ".".join([*names[:-1], self.key(names[-1:])])
        return f"{self.above()}{key} = {self.value(whole, value)}{self.comment(whole)}\n"

    def table(self, path, data):
        keys = self.rng.sample(list(data), len(data))
        later = [k for k in keys if isinstance(data[k], dict) and self.rng.random() < 0.6]
        text = ""
        if path and (len(later) < len(keys) or not keys or self.rng.random() < 0.3):
            text = f"{self.above()}[{'.'.join(path)}]{self.comment(path)}\n"
        text += "".join(self.pairs(path, [k], data[k]) for k in keys if k not in later)
        return text + "".join(self.table((*path, k), data[k]) for k in later)

    def file(self, data):
        text = self.table((), data) + self.above()
        return self.rng.choice([text, text, text.rstrip("\n"), text.replace("\n", "\r\n")])
