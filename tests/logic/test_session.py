import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
import z3

import rdsolve
from rdsolve.errors import LimitError
from rdsolve.logic.session import Session
from rdsolve.logic.terms import any_of, at_least, at_most
from rdsolve.questions.budget import Budget
from tests.cli.running import ROOT, start


def pigeons(session, holes):
    """One pigeon too many, which no solver refutes soon."""
    sits = [session.variables("sits", range(holes)) for _ in range(holes + 1)]
    alone = [at_most([pigeon[hole] for pigeon in sits], 1) for hole in range(holes)]
    return session.solver(*alone, *(any_of(pigeon.values()) for pigeon in sits))


def test_one_time_limit_holds_for_every_check():
    session = Session(Budget(0.4))
    assert session.solver().find()
    hard = pigeons(session, 16)
    for _ in range(2):
        with pytest.raises(LimitError, match="time limit"):
            hard.find()


def test_unknown_is_neither_an_answer_nor_a_timeout():
    hard = pigeons(Session(), 12)
    hard.z3.set("max_conflicts", 5)
    with pytest.raises(LimitError, match="z3 could not decide"):
        hard.find()


def test_ctrl_c_stops_z3_and_is_raised():
    session = Session()
    hard = pigeons(session, 16)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            hard.find()
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_ctrl_c_ends_prove_without_an_answer(tmp_path):
    with start("prove", "actions-keep-legal", cwd=tmp_path) as child:
        assert b"proving" in child.stderr.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        out, _ = child.communicate(timeout=20)
    assert (child.returncode, out) == (130, b"")


def test_threads_do_not_share_a_context():
    puzzle = rdsolve.load_puzzle("edge-cases/stone-limit/outside")
    with ThreadPoolExecutor(4) as pool:
        reports = set(pool.map(lambda _: rdsolve.check(puzzle, "plank1 pink2 6-11"), range(12)))
    assert [[v.rule for v in report.violations] for report in reports] == [["stone-limit"]]


def test_counts():
    session = Session()
    variables = list(session.variables("x", range(4)).values())
    for values in product([False, True], repeat=4):
        holds = session.assuming(v for v, value in zip(variables, values, strict=True) if value)
        for count in range(-1, 8):
            assert holds(at_least([True, *variables, False], count)) == (sum(values) + 1 >= count)


def test_a_long_count_is_z3s_own():
    session = Session()
    variables = list(session.variables("x", range(70)).values())
    term = at_least(variables, 30)
    assert z3.is_app_of(term, z3.Z3_OP_PB_AT_LEAST)
    assert [session.assuming(variables[:n])(term) for n in (29, 30)] == [False, True]


DROPPED = """
import ctypes, sys, z3
from rdsolve.cli.app import run
from rdsolve.logic import session

def interrupt(*arguments):
    z3.z3.Z3_dec_ref, session.z3.Z3_mk_const = dec_ref, mk_const
    raise {error}

dec_ref, mk_const = z3.z3.Z3_dec_ref, z3.Z3_mk_const
{target} = interrupt
sys.exit(run(["prove", "supply-never-binds"]))
"""


@pytest.mark.parametrize(
    ("target", "error"),
    [
        ("z3.z3.Z3_dec_ref", "KeyboardInterrupt"),
        ("z3.Z3_mk_const", "ctypes.ArgumentError('argument 1: KeyboardInterrupt: ')"),
    ],
    ids=["while a term is freed", "while an argument is converted"],
)
def test_ctrl_c_is_not_lost_in_the_bindings(target, error):
    script = DROPPED.format(target=target, error=error)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (130, b"")


HOST = """
import signal, sys, z3, rdsolve

def state():
    return signal.getsignal(signal.SIGINT), sys.unraisablehook, z3.get_param("rewriter.flat_and_or")

before, puzzle = state(), rdsolve.load_puzzle("leapfrog")
results = rdsolve.prove("supply-never-binds", "longer-plank-fits")
for work in (
    lambda: rdsolve.check(puzzle, "stone1 12"),
    lambda: rdsolve.certify(rdsolve.certificate(puzzle, rdsolve.solve(puzzle, engine="smt"))),
    lambda: rdsolve.compare({"stone_limit": 2}, time_limit=0),
    lambda: rdsolve.export(puzzle, "smt2", sys.argv[1], length=1),
    lambda: next(results),
):
    work()
    assert state() == before
"""


def test_the_host_is_left_as_it_was(tmp_path):
    subprocess.run([sys.executable, "-c", HOST, tmp_path], cwd=ROOT, check=True)
