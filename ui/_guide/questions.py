"""The entries that a character's class or level asks it to choose, as cards."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QWidget

from rules._core.catalogue import name_of
from rules._core.creation import Option, Question, Questions
from rules._model.parsing import search_key
from rules._model.text import Text, _, joined
from ui._blocks.binding import edits, live, repeat, shown_when
from ui._fonts import Face
from ui._guide.choice_cards import CardGrid
from ui._guide.guide_state import GuideState
from ui._language import tr, translate
from ui._widgets.entries import Entry
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, row

_MOST_CARDS = 30


def questions_part(state: GuideState, part: Questions) -> QWidget:
    view_model = state.view_model

    def held() -> Text:
        names = [name_of(each) for each in view_model.get(part.path)]
        is_told = (
            names
            and part.tells_held
            and part.path not in view_model.game.belongings
            and len(names) < _MOST_CARDS
        )
        return (
            _("{where}: {cause}", where=view_model.label(part.path), cause=joined(names)) if is_told else ""
        )

    def blocks(keys: Sequence[str]) -> Iterator[QWidget]:
        return (_block(state, part.question(key)) for key in keys)

    asked = repeat(view_model, lambda: part.keys(view_model.model), blocks, gap=12)
    whole = boxed(column(asked, live(view_model, held, wrap=True)))
    return shown_when(
        view_model,
        lambda: held() or part.keys(view_model.model),
        edits(whole, *[part.path] * part.tells_held),
    )


def _block(state: GuideState, question: Question) -> QWidget:
    view_model, more = state.view_model, hint()
    search = Entry(prompt := tr("Search"))
    search.setPlaceholderText(prompt)
    search.setHidden(len(question.options(view_model.model)) <= _MOST_CARDS)

    def options() -> Sequence[Option]:
        words = search_key(search.text()).split()
        found = [each for each in question.options(view_model.model) if each.chosen or _has_all(each, words)]
        shown = [each for at, each in enumerate(found) if at < _MOST_CARDS or each.chosen]
        left_out = tr("And {count} more.", count=len(found) - len(shown)) if len(found) > len(shown) else ""
        more.setText(left_out if found else tr("Nothing can be chosen yet."))
        return shown

    cards = CardGrid(state, options, 3)
    search.edited.connect(lambda _text: cards.show_options())
    title = live(view_model, lambda: question.title(view_model.model), face=Face.STRONG, size=15)
    return boxed(column(row((title, 1), search), cards, more, gap=4))


def _has_all(option: Option, words: Sequence[str]) -> bool:
    text = search_key(f"{translate(option.label)} {translate(option.about)}") if words else ""
    return all(word in text for word in words)
