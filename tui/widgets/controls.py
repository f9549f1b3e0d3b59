"""Textual's list, text field and scrolling box, with keys that the settings can remap."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual.binding import BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList

from tui.widgets.app import DIGITS, Action, BaseApp, bind, inked


class Choice(NamedTuple):
    label: str | Content
    action: Action | None = None


class ChoiceList(OptionList, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind("page_up", "page_down", "first", "last", confirm="select"),
        *bind(up="step(-1)", left="step(-1)", down="step(1)", right="step(1)"),
        *DIGITS,
    ]
    app: BaseApp

    def __init__(
        self, choices: Sequence[Choice] = (), *, numbered: bool = True, round_the_ends: bool = True
    ) -> None:
        super().__init__(markup=False, compact=True)
        self._numbered, self._round_the_ends = numbered, round_the_ends
        self.choices: Sequence[Choice] = ()
        self.offer(choices)

    def offer(self, choices: Sequence[Choice], highlighted: int | None = None) -> None:
        """Only the rows that differ are renewed, so this can be called after every key."""
        old, self.choices = self.choices, choices
        highlighted = self.highlighted or 0 if highlighted is None else highlighted
        if len(old) != len(choices):
            self.set_options(map(self._prompt, range(len(choices))))
        for index, (was, choice) in enumerate(zip(old, choices, strict=False)):
            if len(old) == len(choices) and was.label != choice.label:
                self.replace_option_prompt_at_index(index, self._prompt(index))
        self.highlighted = highlighted

    def offer_keeping_the_highlight(self, choices: Sequence[Choice]) -> None:
        """For a list that others change, so that an Enter on its way takes no other choice."""
        was = self.choices[self.highlighted or 0].label if self.choices else None
        labels = [choice.label for choice in choices]
        self.offer(choices, labels.index(was) if was is not None and was in labels else 0)

    def _prompt(self, index: int) -> Content:
        label = self.choices[index].label
        digit = "" if not self._numbered else f"{(index + 1) % 10} " if index < 10 else "  "
        return inked((digit, "gold")) + (inked(label) if isinstance(label, str) else label)

    def render_line(self, y: int) -> Strip:
        """The highlight has one ink throughout, and a mark, so that it needs no colour."""
        strip = super().render_line(y)
        if _option_on(strip) != self.highlighted or self.highlighted is None:
            return strip
        mark = " " if y and _option_on(super().render_line(y - 1)) == self.highlighted else "►"
        line = Segment(mark + strip.text[1:], self.app.palette.style("black on select bold"))
        return Strip([line], strip.cell_length).apply_meta({"option": self.highlighted})

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def action_step(self, step: int) -> None:
        index = (self.highlighted or 0) + step
        self.highlighted = (
            index % (len(self.choices) or 1) if self._round_the_ends else max(0, index)
        )

    def action_pick(self, index: int) -> None:
        if index < len(self.choices):
            self.highlighted = index
            self.action_select()


def _option_on(strip: Strip) -> object:
    return next((style.meta.get("option") for _, style, _ in strip if style), None)
