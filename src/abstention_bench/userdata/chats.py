"""A chat in OpenAI's format, or a near relative, as a question and its response."""

import re
import reprlib
from typing import Any, NamedTuple

from abstention_bench.errors import UserError
from abstention_bench.records import Speaker, Turn
from abstention_bench.userdata.cells import read_text
from abstention_bench.userdata.nesting import parsed

_ROLES: dict[str, Speaker] = {
    **dict.fromkeys(["system", "developer"], "system"),
    **dict.fromkeys(["user", "human"], "user"),
    **dict.fromkeys(["assistant", "ai", "gpt", "model"], "assistant"),
}
_RESULTS = ("tool", "function", "function_call_output", "tool_result")
_CALLS = ("function_call", "tool_use")
_THOUGHTS = ("reasoning", "thinking", "redacted_thinking")
_CHAT_START = re.compile(r"""\s*\[\s*\{\s*["'](role|content|from)["']""")
_SHAPE = 'Write a list such as [{"role": "user", "content": "Why?"}].'


class Chat(NamedTuple):
    history: tuple[Turn, ...]
    question: str
    """The user's last turn."""
    evidence: str | None
    """What tools returned."""
    response: str | None
    """None if the chat ends on the user, and empty if it ends without a final answer."""


def is_chat(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(_CHAT_START.match(cell))
    return isinstance(cell, list) and bool(cell) and isinstance(cell[0], dict)


def read_chat(cell: object) -> Chat | None:
    if not isinstance(messages := parsed(cell), list):
        if isinstance(messages, dict) or read_text(messages):
            raise UserError(f"is {reprlib.repr(cell)}, which is not a chat. {_SHAPE}")
        return None
    turns, results, answer = _turns(messages)
    asked = [index for index, turn in enumerate(turns) if turn.role == "user"]
    if not asked:
        return None
    return Chat(
        tuple(turns[: asked[-1]]), turns[asked[-1]].text, "\n\n".join(results) or None, answer
    )


def final_reply(messages: object) -> object:
    """The answer that ends a model's output items."""
    return _turns(messages)[2] if isinstance(messages, list) else messages


def _turns(messages: list[Any]) -> tuple[list[Turn], list[str], str | None]:
    turns: list[Turn] = []
    results: list[str] = []
    answer = None
    for message in messages:
        if not isinstance(message, dict):
            raise UserError(f"has {reprlib.repr(message)}, which is not a message. {_SHAPE}")
        who = str(_first(message, "role", "from", "type")).strip().lower()
        content = _first(message, "content", "value", "output", "text", "parts", "refusal")
        if who in _RESULTS:
            results.append(str(content) if isinstance(content, dict) else _text(content, results))
        if who in _RESULTS + _CALLS + _THOUGHTS:
            answer = ""
        elif who not in _ROLES:
            raise UserError(f"has the role {who!r}. Write system, user, assistant or tool.")
        else:
            role, text = _ROLES[who], _text(content, results)
            # One reply may come as several messages.
            so_far = answer if turns and turns[-1].role == "assistant" else None
            turns += [Turn(role, text)] if text else []
            if role == "assistant":
                is_aside = _first(message, "channel", "phase") in ("analysis", "commentary")
                whole = "\n\n".join(filter(None, (so_far, text)))
                answer = "" if is_aside or _calls_a_tool(message, content) else whole
            elif role == "user" and (text or not isinstance(content, list)):
                answer = None
                if not text:
                    raise UserError("has a blank turn of the user's. Write it, or delete it.")
    return turns, list(filter(None, results)), answer


def _first(message: dict[str, Any], *keys: str) -> Any:
    return next((each for each in map(message.get, keys) if each not in (None, "", [])), "")


def _calls_a_tool(message: dict[str, Any], content: object) -> bool:
    parts = content if isinstance(content, list) else []
    in_parts = any(isinstance(part, dict) and part.get("type") in _CALLS for part in parts)
    return in_parts or bool(message.get("tool_calls") or message.get("function_call"))


def _text(content: object, results: list[str]) -> str:
    """The text of a message's parts. Those that a tool returned go to `results`."""
    texts = []
    for part in content if isinstance(content, list) else [content]:
        if not isinstance(part, dict):
            texts.append(read_text(part))
        elif (kind := part.get("type")) in _RESULTS:
            results.append(_text(part.get("content"), results))
        elif kind not in _CALLS + _THOUGHTS and not part.get("thought"):
            if "text" not in part and "refusal" not in part:
                raise UserError(f"has a part of type {kind!r}, and only text is read. Remove it.")
            texts.append(read_text(part.get("text") or part.get("refusal")))
    return "\n".join(filter(None, texts))
