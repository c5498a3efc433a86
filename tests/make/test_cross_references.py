"""Whatever the manual points to exists, and so does every page that the rest of the tree names."""
import re
import unittest

from workshop import TOP

PAGES = [*TOP.glob("*.md"), *TOP.glob("docs/*.md"), *TOP.glob("protocol/*.md")]
FOLDERS = ".make", "client", "common", "docs", "protocol", "server", "tests"


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page):
    """GitHub makes a heading's anchor by dropping its punctuation and joining its words."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, target):
    name, _, anchor = target.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in anchors_of(path))


class CrossReferences(unittest.TestCase):
    def assert_none_broken(self, references, is_sound):
        self.assertTrue(references)
        self.assertEqual([f"{file.relative_to(TOP)}: {target}" for file, target in references
                          if not is_sound(file, target)], [])

    def test_every_target_and_anchor_of_the_manual_exists(self):
        self.assert_none_broken(
            [(page, target) for page in PAGES
             for target in re.findall(r"\]\(([^):]+)\)", prose_of(page))], resolves)

    def test_every_path_that_the_manual_names_exists(self):
        pattern = rf"`((?:{'|'.join(map(re.escape, FOLDERS))})/[\w./-]*)`"
        self.assert_none_broken(
            [(page, path) for page in PAGES for path in re.findall(pattern, prose_of(page))],
            lambda _, path: (TOP / path).exists())

    def test_every_page_that_a_source_or_a_man_page_names_exists(self):
        files = [path for folder in FOLDERS for path in (TOP / folder).rglob("*") if path.is_file()]
        names = {page.name for page in PAGES}
        self.assert_none_broken(
            [(file, name) for file in files for name in re.findall(
                r"[A-Za-z]+\.md\b", file.read_text(errors="replace").replace("\\fB", " "))
             if file.suffix not in (".gif", ".png", ".pyc")],
            lambda _, name: name in names)


if __name__ == "__main__":
    unittest.main()
