"""Rules for a source as a whole."""

from collections.abc import Iterator

from oni.verify.lint.rules import Fault, Rules, Severity
from oni.verify.lint.subjects import Whole

PAGE_CAPS = {"DPge": 60, "IPge": 10, "WPge": 15, "HPge": 10}


RULES = Rules[Whole]()


@RULES.rule("too-many-pages", Severity.ERROR)
def too_many_pages(whole: Whole) -> Iterator[Fault]:
    """The game has level 0 and one other level loaded at a time."""
    listed = {text.owner.file for text in whole.texts} & set(whole.source.files)
    for tag, cap in PAGE_CAPS.items():
        is_judged = any(text.owner.tag == tag for text in whole.texts)
        pages = list(whole.source.in_use(tag)) if is_judged else []
        shared = [page for page in pages if not page.file.level]
        levels = {page.file.level or 0 for page in pages if page.file in listed}
        if 0 in levels and len(shared) <= cap:  # what is in level 0 adds to every other level
            levels |= {page.file.level or 0 for page in pages}
        for level in sorted(levels):
            loaded = shared + [page for page in pages if level and page.file.level == level]
            if len(loaded) > cap:
                last = [page for page in loaded if page.file in listed][-1]
                message = f"{len(loaded)} {tag} pages would be loaded, but the game takes {cap}"
                yield Fault(f"{message}; remove {len(loaded) - cap}", address=last.address)
