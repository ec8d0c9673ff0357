"""A persistent REPL. Each request and each reply is one line of JSON on stdio; no file is shared with the host."""

import ast
import contextlib
import faulthandler
import io
import json
import os
import sys
import traceback

CELL = "<cell>"
MOST_PRINTED = 20_000
GRACE_SECONDS = 5
SPAWNING = {"os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}


class Printed(io.StringIO):
    """Keeps the start of what is printed, however much that is."""

    def write(self, text):
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n… (cut)")
        return len(text)


def refuse_spawning(event, _args):
    # The memory limit holds for each process, so there must be just one.
    if event in SPAWNING:
        raise PermissionError("Starting other processes is not allowed.")


def set_limits(limits):
    try:
        import resource
    except ImportError:  # Windows
        return
    wanted = {
        resource.RLIMIT_DATA: limits["memoryMb"] << 20,
        resource.RLIMIT_FSIZE: max(limits["outputMb"], 8) << 20,  # the font has to fit
        resource.RLIMIT_CORE: 0,
    }
    for name, value in wanted.items():
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(name, (value, value))


def tree_of(node):
    """The syntax tree as JSON, for the host to trace lineage in."""
    if isinstance(node, list):
        return [tree_of(item) for item in node]
    if isinstance(node, ast.Constant):
        is_number = type(node.value) in (int, float)
        text = node.value if isinstance(node.value, str) else None
        return {"kind": "Constant", "number": repr(node.value) if is_number else None, "text": text}
    if not isinstance(node, ast.AST):
        return node
    tree = {name: tree_of(value) for name, value in ast.iter_fields(node)}
    if isinstance(node, (ast.Call, ast.BinOp, ast.AugAssign, ast.Compare, ast.Subscript)):
        tree["code"] = ast.unparse(node)
    if isinstance(node, ast.Expr):
        tree["column"] = node.col_offset
    return {**tree, "kind": type(node).__name__, "line": getattr(node, "lineno", 0)}


def remove_links(folder):
    links = [
        path
        for parent, folders, files in os.walk(folder)
        for path in (os.path.join(parent, name) for name in folders + files)
        if os.path.islink(path)
    ]
    for link in links:
        os.unlink(link)
    return [os.path.relpath(link, folder) for link in links]


class Session:
    def __init__(self, folder, limits, font):
        os.environ["MPLCONFIGDIR"] = os.path.join(folder, ".matplotlib")
        import figures
        import frames

        self.folder, self.limits, self.figures, self.frames = folder, limits, figures, frames
        self.tables, self.saved = {}, {}
        figures.set_up(font, folder)
        self.names = {"__name__": "__main__", "pd": frames.pd, "np": frames.np, "plt": figures.plt, "save": self.save}

    def save(self, name, frame):
        table = self.frames.table_of(str(name), frame, self.limits["rows"])
        if table is None:
            raise TypeError("save(name, frame) takes a DataFrame or a Series.")
        self.saved[str(name)] = table

    def load(self, request, body):
        self.tables[request["name"]] = self.frames.read(body, request["columns"])
        return {}

    def run(self, code):
        self.saved = {}
        printed = Printed()
        reply = {"tree": []}
        try:
            body = ast.parse(code, CELL).body
            reply["tree"] = tree_of(body)
            # Whatever a cell does to a table, the next one sees the source again.
            self.names["tables"] = {name: self.frames.fresh(frame) for name, frame in self.tables.items()}
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(Printed()):
                value = self.evaluate(body)
                result = self.frames.table_of("result", value, self.limits["rows"])
                reply["output"] = {
                    "tables": list({**self.saved, **({"result": result} if result else {})}.values()),
                    "value": None if value is None or self.figures.is_drawing(value) else repr(value)[:MOST_PRINTED],
                    "figures": self.figures.collect(),
                    "printed": printed.getvalue(),
                }
        except MemoryError:
            return {"over": "memoryMb"}
        except self.frames.TooManyRows:
            reply["over"] = "rows"
        except BaseException as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == CELL]
            message = "".join(traceback.format_exception_only(type(error), error)).strip()
            reply["error"] = {"message": message[:2000], "line": lines[0] if lines else None}
        finally:
            self.figures.discard()
        return {**reply, "links": remove_links(self.folder)}

    def evaluate(self, body):
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), CELL, "exec"), self.names)
        return eval(compile(ast.Expression(last.value), CELL, "eval"), self.names) if last else None


def main():
    # The protocol moves to descriptors of its own, out of the way of print() and input().
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    session, line = None, b'{"op": "hello"}'
    while line:
        request = json.loads(line)
        try:
            body = requests.read(request.get("bytes", 0))
            if request["op"] == "hello":
                reply = {}
            elif request["op"] == "open":
                set_limits(request["limits"])
                session, reply = Session(os.getcwd(), request["limits"], body), {}
                sys.addaudithook(refuse_spawning)
            elif request["op"] == "load":
                reply = session.load(request, body)
            else:
                # Killing a launcher such as docker's client does not end what it launched.
                faulthandler.dump_traceback_later(session.limits["seconds"] + GRACE_SECONDS, exit=True)
                reply = session.run(request["code"])
                faulthandler.cancel_dump_traceback_later()
        except MemoryError:
            reply = {"over": "memoryMb"}
        body = None
        replies.write(json.dumps(reply, allow_nan=False).encode() + b"\n")
        replies.flush()
        line = requests.readline()
    os._exit(0)
