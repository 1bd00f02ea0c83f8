"""Compile each module that has a .pxd beside it. If any can't be compiled, all run as Python."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

DIRECTIVES = {
    # The annotations are for mypy. The C types are in the .pxd files.
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "language_level": 3,
    # No compiled object is pickled or copied, and the code for that is a fifth of the build.
    "auto_pickle": False,
}
FLAGS = [] if os.name == "nt" else ["-O2", "-g0"]
# Cython's support code, built once for all the modules rather than into each.
RUNTIME = "rdsolve.engines.common._runtime"

extensions = [
    Extension(
        ".".join(declarations.with_suffix("").parts),
        [declarations.with_suffix(".py").as_posix()],
        extra_compile_args=FLAGS,
    )
    for declarations in sorted(Path("rdsolve").rglob("*.pxd"))
]
extensions.append(Extension(RUNTIME, [RUNTIME.replace(".", "/") + ".c"], extra_compile_args=FLAGS))


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other's C functions, so none of them works without the rest."""

    def run(self):
        # A failed run leaves `inplace` off, so the files' places are noted first.
        files = [self.get_ext_fullpath(each.name) for each in self.extensions]
        files += [Path(self.build_lib, self.get_ext_filename(e.name)) for e in self.extensions]
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            for file in files:
                Path(file).unlink(missing_ok=True)
            self.extensions = []
            print(
                f"warning: rdsolve could not be compiled, so it will be much slower: {error}",
                file=sys.stderr,
            )

    def build_extensions(self):
        """Translating to C is slow, so it waits until the compiler is known to work."""
        trial = Path("build/c/trial.c")
        trial.parent.mkdir(parents=True, exist_ok=True)
        trial.write_text("#include <Python.h>\n")
        self.compiler.compile([str(trial)], output_dir=self.build_temp)
        translated = cythonize(
            self.extensions,
            build_dir="build/c",
            cache=os.environ.get("CYTHON_CACHE_DIR"),
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=RUNTIME,
            quiet=True,
        )
        sources = {each.name: each.sources for each in translated}
        for each in self.extensions:
            each.sources = sources[each.name]
        super().build_extensions()


# These top-level folders are installed inside the package, so that commands find them anywhere.
SHIPPED = {f"rdsolve.{folder}": folder for folder in ("puzzles", "proofs") if Path(folder).is_dir()}

setup(
    ext_modules=extensions,
    cmdclass={"build_ext": BuildAllOrNothing},
    options={"build_ext": {"parallel": os.cpu_count()}},
    packages=[*find_packages(include=["rdsolve", "rdsolve.*"]), *SHIPPED],
    package_dir=SHIPPED,
    include_package_data=False,
    package_data={
        "": ["py.typed", "*.toml", "*.pddl", "*.html", "*.css", "*.js", "static/*", "templates/*"],
        **{package: ["**/*"] for package in SHIPPED},
    },
    exclude_package_data={"": ["*.pyc"]},
)
