"""`make help`, and the makefiles without libraries or on macOS, which mock programs play here."""
import re
import unittest

from workshop import Workshop


class Help(Workshop):
    def test_it_lists_every_target_and_no_other(self):
        rules = self.make("--print-data-base", "--dry-run", "help")
        phony = set(re.search(r"(?m)^\.PHONY: (.*)", rules)[1].split())
        # Any other rule that is named by a plain word would be a target that .PHONY forgot.
        plain = set(re.findall(r"(?m)^(?<!# Not a target:\n)([a-z][a-z0-9-]*):(?![:=])", rules))
        self.assertIn("play", plain)
        self.assertLessEqual(plain, phony)

        listed = re.findall(r"(?m)^  (\S+) +\S", self.make("help"))
        self.assertEqual(len(listed), len(set(listed)))
        covered = set()
        for name in listed:
            pattern = re.sub("[A-Z]+", ".+", name)  # fuzz-NAME stands for a family
            matches = {target for target in phony if re.fullmatch(pattern, target)}
            self.assertTrue(matches, f"{name} is not a target")
            covered |= matches
        self.assertEqual(phony - covered, set())


class MissingLibraries(Workshop):
    def test_plain_make_names_the_packages_and_neither_installs_nor_compiles(self):
        for program in ("apt-get", "sudo"):
            self.mock(program, f"touch {self.folder}/installed")
        self.mock("pkg-config", 'case "$*" in *libuv* | *inih*) exit 1 ;; esac')
        for words in ((), ("-j4",), ("install", f"PREFIX={self.folder}/prefix")):
            said = self.make(*words, status=2)
            self.assertEqual(re.findall(r"apt-get install (.*)", said), ["libuv1-dev libinih-dev"])
            self.assertEqual([path.name for path in self.folder.iterdir()], ["bin"])


class Play(Workshop):
    def test_it_names_each_file_that_it_compiles_and_then_opens_the_menu(self):
        # Whatever this compiler makes is a program that says "menu".
        self.mock("cc", 'for word; do [ "$last" != -o ] || { echo "echo menu" >"$word"; '
                        'chmod +x "$word"; }; last=$word; done')
        self.mock("pkg-config", "")
        self.mock("ar", 'touch "$2"')
        first = self.make("play").splitlines()
        self.assertIn("Compiling client/main.c", first)
        self.assertEqual([line for line in first if line.split()[0] not in ("Compiling", "make:")],
                         ["menu"])
        self.assertNotIn("Compiling", self.make("play"))


class MacOS(Workshop):
    PACKAGES = {"libuv": "libuv", "libcjson": "cjson", "libutf8proc": "utf8proc",
                "openssl": "openssl@3", "ncursesw": "ncurses", "sqlite3": "sqlite",
                "zlib": "zlib", "portaudio-2.0": "portaudio", "inih": "inih",
                "miniupnpc": "miniupnpc"}
    KEG_ONLY = ("ncurses", "sqlite", "zlib")

    def setUp(self):
        super().setUp()
        self.mock("uname", "echo Darwin")
        self.mock("brew", f'[ "$*" = --prefix ] && echo {self.folder}/brew')
        self.mock("apt-get", "exit 99")
        self.mock("sudo", "exit 99")
        self.environment["PKG_CONFIG_LIBDIR"] = f"{self.folder}/brew/lib/pkgconfig"

    def brew_install(self, *libraries):
        for library in libraries:
            package = self.PACKAGES[library]
            keg = f"opt/{package}/" if package in self.KEG_ONLY else ""
            self.write(f"brew/{keg}lib/pkgconfig/{library}.pc",
                       f"Name: {library}\nDescription: mock\nVersion: 9\n"
                       f"Cflags: -I/kegs/{library} -DFOR_{library}\nLibs: -lmock-{library}")

    def advice(self):
        return set(re.search(r"brew install (.*)", self.make("play", status=2))[1].split())

    def test_play_names_the_missing_packages(self):
        self.assertEqual(self.advice(), {*self.PACKAGES.values(), "libnatpmp"})
        self.write("brew/include/natpmp.h", "")
        self.brew_install(*self.PACKAGES.keys() - {"libcjson"})
        self.assertEqual(self.advice(), {"cjson"})
        self.environment["PKG_CONFIG"] = "absent"
        self.assertIn("pkgconf", self.advice())

    def test_play_names_the_missing_compiler(self):
        self.mock("cc", "exit 1")
        self.assertIn("xcode-select --install", self.make("play", status=2))

    def test_the_tests_say_that_they_need_linux(self):
        self.assertIn("needs Linux", self.make("test", status=2))

    def test_the_build_finds_the_kegs_and_has_no_flag_that_apple_refuses(self):
        self.brew_install(*self.PACKAGES)
        commands = self.make("--dry-run", "install")
        for library in self.PACKAGES:
            for flag in (f"-isystem /kegs/{library}", f"-DFOR_{library}", f"-lmock-{library}"):
                self.assertIn(flag, commands)
        self.assertEqual(re.findall(r"-Wl,\S*| -pie|-fstack-clash|install .*-[Dt] ", commands), [])


if __name__ == "__main__":
    unittest.main()
