"""The Python kernel. src/kernel/process.ts describes the protocol."""

import ast
import inspect
import itertools
import json
import linecache
import os
import queue
import signal
import sys
import threading
import traceback
import types

CHANNEL = 3
os.set_inheritable(CHANNEL, False)
requests = open(CHANNEL, "w", encoding="utf-8", closefd=False)
output = open(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
cells = queue.SimpleQueue()
pending_calls = {}
call_ids = itertools.count(1)
send_lock = threading.Lock()
loop = None


class ToolError(Exception):
    pass


def read_messages():
    for line in open(CHANNEL, encoding="utf-8", closefd=False):
        message = json.loads(line)
        (cells if "code" in message else pending_calls.pop(message["id"])).put(message)
    os._exit(0)


def create_tool_function(name):
    def call_tool(arguments=None, /, **keyword_arguments):
        call_id = next(call_ids)
        request = json.dumps({"id": call_id, "tool": name, "input": {**(arguments or {}), **keyword_arguments}}, default=os.fspath, allow_nan=False)
        responses = pending_calls[call_id] = queue.SimpleQueue()
        with send_lock:
            print(request, file=requests, flush=True)
        response = responses.get()
        if response["isError"]:
            raise ToolError(response["text"])
        return types.SimpleNamespace(text=response["text"], data=response.get("data"))

    return call_tool


def run_coroutine(coroutine):
    import asyncio

    global loop
    loop = loop or asyncio.new_event_loop()
    task = loop.create_task(coroutine)
    try:
        loop.run_until_complete(task)
    finally:
        task.cancel()


def execute_cell(cell, name, scope):
    if cell.get("cwd"):
        os.chdir(cell["cwd"])
    scope["tools"] = types.SimpleNamespace(**{tool: create_tool_function(tool) for tool in cell["toolNames"]})
    # So that a traceback can quote the cell.
    linecache.cache[name] = (0, None, cell["code"].splitlines(True), name)
    result = eval(compile(cell["code"], name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), scope)
    if inspect.iscoroutine(result):
        run_coroutine(result)


def report_error(error):
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if frame.filename != __file__]
    # Not through sys.stdout, which the cell may have closed.
    output.write("".join(trace.format()))


def serve_cells():
    # A module of its own, in which pickle and dataclasses can find what the cells define.
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.ToolError = ToolError
    sys.path.insert(0, "")
    threading.Thread(target=read_messages, daemon=True).start()
    for number in itertools.count(1):
        cell = cells.get()
        status = 0
        try:
            try:
                signal.signal(signal.SIGINT, signal.default_int_handler)
                execute_cell(cell, f"<cell {number}>", vars(main))
            finally:
                signal.signal(signal.SIGINT, lambda *_: None)
        except BaseException as error:
            status = 1
            report_error(error)
        print(cell["marker"], status, sep="", end="", file=output, flush=True)


serve_cells()
