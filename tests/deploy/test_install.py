"""make install, make uninstall and make deb, and how the programs are built."""
import os
import re
import shutil
import unittest

from rig import BUILD, PROGRAMS, TOP, Rig, output_of

UNITS = ("pacmates-server.service", "pacmates-server@.service")
MAN_PAGES = ("man6/pacmates.6", "man6/pacmates-server.6", "man1/pacmates-maze.1")
BINARIES = (*PROGRAMS, "pacmates-guest")
PROMISED = {*(f"bin/{name}" for name in BINARIES),
            *(f"share/bash-completion/completions/{name}" for name in PROGRAMS),
            *(f"lib/systemd/system/{name}" for name in UNITS),
            *(f"share/pacmates-server/{name}"
              for name in ("haproxy.cfg", "haproxy.lua")),
            *(f"share/doc/pacmates/{name}"
              for name in ("docs/server.md", "docs/bot.py", "protocol/schema.json"))}


def make(*words, **variables):
    """As from a shell: with nothing inherited from the make that runs the tests."""
    return output_of("make", "-C", TOP, f"BUILD={BUILD}", *words, umask=0o077,
                     env={"PATH": os.environ["PATH"], **variables})


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def missing_from(prefix, man_suffix=""):
    pages = {f"share/man/{page}{man_suffix}" for page in MAN_PAGES}
    return (PROMISED | pages) - files_under(prefix)


class Install(Rig):
    def test_destdir_stages_the_files_and_uninstall_takes_them_away(self):
        stage = self.folder / "with space"
        places = (f"DESTDIR={stage}", "PREFIX=/opt/play")
        make("install", *places)
        prefix = stage / "opt/play"
        self.assertEqual(missing_from(prefix), set())
        self.assertEqual(len(files_under(stage)), len(files_under(prefix)))
        for path in (prefix / name for name in files_under(prefix)):
            self.assertIn(path.stat().st_mode & 0o7777, (0o644, 0o755), path)

        texts = "".join(path.read_text() for folder in ("lib", "share/pacmates-server")
                        for path in (prefix / folder).rglob("*") if path.is_file())
        own_paths = set(re.findall(r"/(?:usr|opt)/\S*pacmates\S*", texts))
        self.assertEqual(len(own_paths), 1)
        for path in own_paths:
            self.assertTrue((stage / path[1:]).is_file(), path)

        (prefix / "share/pacmates-server/mine").touch()
        make("uninstall", *places)
        self.assertEqual(files_under(prefix), {"share/pacmates-server/mine"})
        self.assertFalse((prefix / "share/doc/pacmates").exists())

    def test_an_installed_game_plays_from_any_folder(self):
        make("install", f"PREFIX={self.folder}/prefix")
        game = self.on_terminal(("pacmates", "solo", "--name", "wanderer"), cwd="/", env={
            "PATH": f"{self.folder}/prefix/bin", "HOME": str(self.folder), "TERM": "xterm"})
        game.see("wanderer")
        game.type("qy")
        self.assertEqual(game.exit_status(), 0)

    def test_a_server_is_built_and_installed_without_the_library_for_sound(self):
        listed = output_of("dpkg", "-L", "portaudio19-dev", "libportaudio2").split()
        files = sorted({os.path.realpath(name) for name in listed if os.path.isfile(name)
                        and re.search(r"\.(h|pc|a)$|libportaudio\.so", name)})
        hide = "".join(f"mount --bind /dev/null {name}; " for name in files)

        def without_them(*command):
            return output_of("unshare", "--map-root-user", "--mount", "sh", "-ec", hide + '"$@"',
                             "sh", *command, env={"PATH": os.environ["PATH"]})

        making = "make", "-C", TOP, "-j2", f"BUILD={self.folder}/build", "CFLAGS=-O0"
        with self.assertRaisesRegex(AssertionError, "install portaudio19-dev"):
            without_them(*making)
        prefix = self.folder / "prefix"
        without_them(*making, "server")
        without_them(*making, "install-server", f"PREFIX={prefix}")
        self.assertEqual({os.path.basename(name) for name in missing_from(prefix)},
                         {"pacmates", "pacmates.6", "pacmates-maze", "pacmates-maze.1"})
        server = prefix / "bin/pacmates-server"
        self.assertIn('"cleared"', without_them(server, "--trial", "1", "--maze", "classic"))
        self.assertNotRegex(output_of("ldd", server), "portaudio|asound|tinfo|curses|libssh")
        self.assertNotRegex(output_of("ldd", prefix / "bin/pacmates-guest"), "portaudio|asound")

    @unittest.skipUnless(shutil.which("systemd-analyze"), "systemd is not installed")
    def test_the_units_are_valid_and_hardened(self):
        make("install", f"PREFIX={self.folder}")
        for unit in (self.folder / "lib/systemd/system" / name for name in UNITS):
            with self.subTest(unit.name):
                output_of("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", unit)
                output_of("systemd-analyze", "security", "--offline=yes", "--threshold=15", unit)


class Package(Rig):
    def setUp(self):
        super().setUp()
        make("deb")
        version = output_of(BUILD / "pacmates", "--version").split()[1]
        (self.package,) = BUILD.glob(f"pacmates_{version}_*.deb")
        self.root = self.folder / "root"
        output_of("dpkg-deb", "--raw-extract", self.package, self.root)

    def test_contents(self):
        self.assertEqual(missing_from(self.root / "usr", man_suffix=".gz"), set())
        self.assertEqual({path.name for path in self.root.iterdir()}, {"DEBIAN", "usr"})
        listing = output_of("dpkg-deb", "--contents", self.package).splitlines()
        self.assertEqual({tuple(line.split()[:2]) for line in listing},
                         {(mode, "root/root")
                          for mode in ("drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--")})
        output_of("md5sum", "--check", "DEBIAN/md5sums", cwd=self.root)

    def test_it_depends_on_every_library_that_the_programs_load(self):
        depends = output_of("dpkg-deb", "--field", self.package, "Depends")
        named = {entry.split()[0] for entry in depends.split(",")}
        dynamic = output_of("readelf", "-d", *(self.root / "usr/bin").iterdir())
        libraries = set(re.findall(r"Shared library: \[(.*)\]", dynamic))
        self.assertGreaterEqual(len(libraries), 6)
        for library in libraries:
            owners = re.findall(r"^[^:]+", output_of("dpkg", "-S", f"*/{library}"), re.MULTILINE)
            self.assertTrue(named.intersection(owners), f"{library} is not in {depends}")


class Build(unittest.TestCase):
    def test_the_programs_are_hardened(self):
        marks = (r"Flags:.* PIE", r"GNU_RELRO", r"BIND_NOW", r"GNU_STACK.* RW ",
                 r"__stack_chk_fail", r"__v?[sn]*printf_chk")
        for program in BINARIES:
            facts = output_of("readelf", "-W", "-d", "-l", "--dyn-syms", BUILD / program)
            self.assertEqual([mark for mark in marks if not re.search(mark, facts)], [], program)

    def test_the_builder_has_the_last_word_on_flags(self):
        commands = make("-n", "-B", "all", CC="my-cc", CFLAGS="-O1 -mine", CPPFLAGS="-DMINE",
                        LDFLAGS="-Lmine").splitlines()
        compiles = [line for line in commands if " -c " in line]
        links = [line for line in commands if " -o " in line and line not in compiles]
        self.assertEqual(len(links), len(BINARIES))
        self.assertGreater(len(compiles), len(PROGRAMS))
        for line in compiles:
            self.assertRegex(line, r"^my-cc .*-fstack-protector-strong .*-DMINE -O1 -mine ")
        for line in links:
            self.assertRegex(line, r"^my-cc -O1 -mine .*relro.* -Lmine ")


if __name__ == "__main__":
    unittest.main()
