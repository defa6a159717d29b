"""The style objects of MDX, such as {{fontSize: 0}}, as CSS."""

import re

STYLE_OBJECT = r"style\s*=\s*\{\s*\{(?:[^{}]|\$\{[^{}]*\})*+\}\s*\}"
ENTRY = re.compile(r"""(?<![\w-])([\w-]++)["']?\s*:((?:[^,"'`{}]|"[^"]*"|'[^']*'|`[^`]*`)*+)""")
STRING = re.compile(r"""["'`]([^"'`]*)["'`]""")
NUMBER = re.compile(r"-?[\d.]+")
WITHOUT_UNIT = ("font-weight", "opacity", "scale")


def as_css(style_object: str) -> str:
    """Of a value that depends on a condition, the one that hides counts."""
    declarations = []
    for key, expression in ENTRY.findall(style_object):
        name, value = re.sub("[A-Z]", r"-\g<0>", key).lower(), expression.strip()
        if strings := STRING.findall(value):
            value = next((each for each in strings if each in ("none", "hidden")), strings[0])
        elif NUMBER.fullmatch(value) and name not in WITHOUT_UNIT:
            value += "px"
        declarations.append(f"{name}:{' '.join(value.split())}")
    return ";".join(declarations)
