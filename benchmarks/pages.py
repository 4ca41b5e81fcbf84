"""Write every table of README.md and docs/ from results.json: python -m benchmarks.pages

A table stands between `<!-- results:NAME -->` and `<!-- /results -->`. NAME is a table of
tables.py, a result that is a whole table, or `source`: the line that says where the page's figures
are from.
"""

import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks.results import Result, markdown, read_results
from benchmarks.tables import TABLES, Figures

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
_BLOCK = re.compile(r"<!-- results:(\S+) -->(?:(?!<!-- results:).)*?<!-- /results -->", re.DOTALL)


def with_tables(page: str, results: Mapping[str, Result]) -> str:
    figures, names = Figures(results), _BLOCK.findall(page)
    if len(names) != page.count("<!-- results:"):
        raise ValueError("a table has no <!-- /results --> after it. Add one.")
    blocks = {name: _table(name, figures) for name in names if name != "source"}
    blocks["source"] = _source(figures.used.values())
    return _BLOCK.sub(lambda m: f"<!-- results:{m[1]} -->\n{blocks[m[1]]}<!-- /results -->", page)


def _table(name: str, figures: Figures) -> str:
    if name in TABLES:
        return markdown([row for row in TABLES[name](figures) if any(row[1:])])
    whole = {key: result for key, result in figures.results.items() if result.table}
    if name not in whole:
        raise ValueError(f"there is no table '{name}'. Use one of {', '.join([*TABLES, *whole])}.")
    figures.used[name] = whole[name]
    return markdown(whole[name].table)


def _source(results: Iterable[Result]) -> str:
    used = {(result.commit, result.processor) for result in results}
    commits, processors = (" or ".join(sorted({pair[n] for pair in used})) for n in (0, 1))
    more = " `benchmarks/results.json` says which is from which." if len(used) > 1 else ""
    return f"These figures were measured at commit {commits}, on {processors}.{more}\n"


def main() -> None:
    results = read_results()
    for path in PAGES:
        old = path.read_text("utf-8")
        try:
            new = with_tables(old, results)
        except ValueError as error:
            sys.exit(f"{path.relative_to(ROOT)}: {error}")
        if new != old:
            path.write_text(new, "utf-8")
            print(f"Wrote {path.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
