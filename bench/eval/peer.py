"""Runs gpt-researcher on local documents, and prints a JSON line for each question: calls, tokens, time and report.

    python bench/eval/peer.py DOCS MODEL_URL EMBEDDER_DIR QUESTION...

See docs/evaluation.md. Its model, embeddings and web search all go to a relay on loopback, which does the counting.
"""

import asyncio
import contextlib
import importlib.util
import json
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

docs, model_url, embedder, *questions = sys.argv[1:]
tokenizer = Tokenizer.from_file(f"{embedder}/tokenizer.json")
tokenizer.enable_truncation(256)
tokenizer.no_padding()
one_thread = onnxruntime.SessionOptions()
one_thread.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(f"{embedder}/onnx/model.onnx", one_thread)
vectors: dict[str, list[float]] = {}
usages: list[dict] = []
ASKS_FOR_QUERIES = re.compile(r"Write (\d+) search queries")


def refuse_other_hosts(event: str, args: tuple) -> None:
    if event == "socket.getaddrinfo" and args[0] not in ("127.0.0.1", "localhost"):
        raise OSError(f"{args[0]} is not on loopback")


def embed(text: str) -> list[float]:
    if text not in vectors:
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        vectors[text] = (mean / np.linalg.norm(mean)).tolist()
    return vectors[text]


def reply_format(request: dict) -> dict:
    """The peer asks for a list in words alone, and fails on any other reply. The other systems send a schema."""
    asked = ASKS_FOR_QUERIES.match(request["messages"][-1]["content"])
    if not asked:
        return {}
    schema = {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": int(asked[1])}
    return {"response_format": {"type": "json_schema", "json_schema": {"name": "queries", "schema": schema}}}


def complete(request: dict) -> dict:
    """Asks for the whole reply at once, since only that is sure to state its usage."""
    body = json.dumps({**request, **reply_format(request), "stream": False, "stream_options": None}).encode()
    forwarded = urllib.request.Request(f"{model_url}/chat/completions", body, {"content-type": "application/json"})
    with urllib.request.urlopen(forwarded) as response:
        reply = json.load(response)
    usages.append(reply["usage"])
    return reply


class Relay(BaseHTTPRequestHandler):
    def send(self, text: str, kind: str = "application/json") -> None:
        self.send_response(200)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self) -> None:
        # It searches the web to plan, even for local documents. Nothing is found.
        self.send("[]")

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path.endswith("/embeddings"):
            texts = [request["input"]] if isinstance(request["input"], str) else request["input"]
            data = [{"index": index, "embedding": embed(str(text))} for index, text in enumerate(texts)]
            return self.send(json.dumps({"data": data}))
        reply = complete(request)
        if not request.get("stream"):
            return self.send(json.dumps(reply))
        choices = [{**choice, "delta": choice["message"]} for choice in reply["choices"]]
        self.send(f"data: {json.dumps({**reply, 'choices': choices})}\n\ndata: [DONE]\n\n", "text/event-stream")

    def log_message(self, *_: object) -> None:
        pass


def configure(origin: str, folder: str) -> None:
    # Its cost estimate needs two tokenizers, of which its dependency LiteLLM ships copies.
    litellm = Path(importlib.util.find_spec("litellm").origin).parent
    os.environ.update(
        {role: "openai:local" for role in ("FAST_LLM", "SMART_LLM", "STRATEGIC_LLM")},
        EMBEDDING="custom:local",
        OPENAI_API_KEY="none",
        OPENAI_BASE_URL=f"{origin}/v1",
        RETRIEVER="custom",
        RETRIEVER_ENDPOINT=origin,
        DOC_PATH=folder,
        LANGCHAIN_OPENAI_STREAM_CHUNK_TIMEOUT_S="0",
        TIKTOKEN_CACHE_DIR=str(litellm / "litellm_core_utils" / "tokenizers"),
    )


async def research(question: str) -> dict:
    from gpt_researcher import GPTResearcher

    usages.clear()
    began = time.monotonic()
    with contextlib.redirect_stdout(sys.stderr):
        researcher = GPTResearcher(question, report_source="local", verbose=False)
        try:
            await researcher.conduct_research()
            outcome = {"text": await researcher.write_report()}
        except Exception as error:
            outcome = {"failure": repr(error)}
    return {
        "input": question,
        "calls": len(usages),
        "inputTokens": sum(usage["prompt_tokens"] for usage in usages),
        "outputTokens": sum(usage["completion_tokens"] for usage in usages),
        "seconds": round(time.monotonic() - began, 1),
        **outcome,
    }


async def main() -> None:
    sys.addaudithook(refuse_other_hosts)
    relay = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        # As text, because its Markdown reader downloads language data.
        for file in Path(docs).iterdir():
            shutil.copy(file, f"{folder}/{file.stem}.txt")
        configure(f"http://127.0.0.1:{relay.server_port}", folder)
        for question in questions:
            print(json.dumps(await research(question), ensure_ascii=False), flush=True)


asyncio.run(main())
