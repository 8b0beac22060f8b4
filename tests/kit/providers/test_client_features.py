"""What only some clients can do."""

import asyncio
import gzip
import io
import socket
import urllib.request

import aiohttp
import boto3
import httpx
import httpx2
import pytest
import requests
import urllib3
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette.storage import store
from tests.kit.stub import Handler, Reply

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


async def upload_with_aiohttp(url, data):
    form = aiohttp.FormData({"note": "é"})
    form.add_field("file", io.BytesIO(data), filename="a.png")
    async with aiohttp.ClientSession() as session, session.post(url, data=form) as reply:
        return await reply.read()


def upload_with(module):
    def upload(url, data):
        files = {"file": ("a.png", io.BytesIO(data))}
        return module.post(url, data={"note": "é"}, files=files).content

    return upload


UPLOADS = {
    **{module.__name__: upload_with(module) for module in (httpx, httpx2, requests)},
    "aiohttp": lambda url, data: asyncio.run(upload_with_aiohttp(url, data)),
    "urllib3": lambda url, data: urllib3.request("POST", url, fields={"file": ("a", data)}).data,
    "requests-file": lambda url, data: requests.put(url, data=io.BytesIO(data)).content,
    "requests-chunks": lambda url, data: requests.put(url, data=iter([b"a", data])).content,
    "httpx-chunks": lambda url, data: httpx.put(url, content=iter([b"a", data])).content,
    "urllib-file": lambda url, data: urllib.request.urlopen(url, io.BytesIO(data)).read(),
}


@pytest.mark.parametrize("upload", UPLOADS.values(), ids=UPLOADS)
def test_an_upload_arrives_whole_and_is_matched_by_content(upload, stub, path, shut_sockets):
    stub.respond = lambda _: Reply(b"stored")
    with use_cassette(path, "once"):
        upload(stub.url, PNG)
    assert PNG in stub.seen[0].body
    shut_sockets()
    with use_cassette(path):
        assert upload(stub.url, PNG) == b"stored"
    with pytest.raises(CassetteMismatch), use_cassette(path):
        upload(stub.url, PNG + b"!")


class OverAiohttp(httpx.AsyncBaseTransport):
    async def handle_async_request(self, request):
        async with (
            aiohttp.ClientSession(auto_decompress=False) as session,
            session.request(request.method, str(request.url)) as reply,
        ):
            body = httpx.ByteStream(await reply.read())
            return httpx.Response(reply.status, headers=reply.raw_headers, stream=body)


class OverHttpx(requests.adapters.BaseAdapter):
    def send(self, request, **options):
        reply = requests.Response()
        reply.status_code, reply.raw = 200, io.BytesIO(httpx.get(request.url).content)
        return reply


def httpx_over_aiohttp(url):
    return asyncio.run(httpx.AsyncClient(transport=OverAiohttp()).get(url)).content


def requests_over_httpx(url):
    session = requests.Session()
    session.mount("http://", OverHttpx())
    return session.get(url).content


@pytest.mark.parametrize("fetch", [httpx_over_aiohttp, requests_over_httpx])
def test_stacked_clients_give_one_entry(fetch, stub, path):
    stub.respond = lambda _: Reply(gzip.compress(b"once"), headers={"content-encoding": "gzip"})
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            assert fetch(stub.url) == b"once"
    assert len(store.load(path).calls) == len(stub.seen) == 1


def through_the_test_client(app):
    with TestClient(app) as client:
        return client.get("/").json()


def through_asgi(app):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://app.test")
    return asyncio.run(client.get("/")).json()


@pytest.mark.parametrize("visit", [through_the_test_client, through_asgi])
def test_an_app_in_the_process_runs_and_its_own_call_is_recorded(visit, stub, path):
    visits = []

    def page(request):
        visits.append(request)
        return JSONResponse(httpx.get(f"{stub.url}/inner").json())

    stub.respond = lambda _: Reply({"inner": True})
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            assert visit(Starlette(routes=[Route("/", page)])) == {"inner": True}
    assert (len(visits), len(stub.seen)) == (2, 1)
    assert [call.request.url[-6:] for call in store.load(path).calls] == ["/inner"]


def test_the_retries_of_urllib3_are_its_own(stub, path):
    replies = iter([Reply(b"busy", 503), Reply(b"done")])
    stub.respond = lambda _: next(replies)
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            retries = urllib3.Retry(2, status_forcelist=[503])
            reply = urllib3.request("GET", stub.url, retries=retries)
            assert (reply.data, [past.status for past in reply.retries.history]) == (b"done", [503])


def test_replay_opens_no_tunnel_through_a_proxy(stub, path, shut_sockets):
    class Proxy(Handler):
        def do_CONNECT(self):
            self.server.seen.append(self.path)
            self.send_error(403)

    stub.RequestHandlerClass = Proxy
    for mode in ("once", "none"):
        with use_cassette(path, mode), pytest.raises(requests.ConnectionError):
            requests.get("https://localhost:1/", proxies={"https": stub.url})
        shut_sockets()
    assert stub.seen == ["localhost:1"]


def test_the_total_timeout_of_aiohttp_replays(path):
    async def fetch(url):
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=0.1)) as session:
            await session.get(url)

    with socket.create_server(("127.0.0.1", 0)) as silent:
        for mode in ("once", "none"):
            with use_cassette(path, mode), pytest.raises(TimeoutError):
                asyncio.run(fetch(f"http://127.0.0.1:{silent.getsockname()[1]}"))


def test_aiohttp_keeps_its_middlewares_status_checks_and_readers(stub, path):
    stub.respond = lambda seen: Reply({"a": 1}) if seen.path == "/" else Reply(b"x\ny\n", 404)

    async def signed(request, handler):
        request.headers["x-team"] = "blue"
        return await handler(request)

    async def scenario():
        async with aiohttp.ClientSession(stub.url, middlewares=[signed]) as session:
            assert await (await session.post("/", json={"q": 1})).json() == {"a": 1}
            assert [line async for line in (await session.get("/no")).content] == [b"x\n", b"y\n"]
            with pytest.raises(aiohttp.ClientResponseError, match="404"):
                await session.get("/no", raise_for_status=True)

    for mode in ("once", "none"):
        with use_cassette(path, mode):
            asyncio.run(scenario())
    assert [seen.headers["x-team"] for seen in stub.seen] == ["blue"] * 3


def test_s3_uploads_and_downloads(stub, path, shut_sockets):
    stub.respond = lambda seen: Reply(PNG if seen.method == "GET" else b"")
    for mode in ("once", "none"):
        keys = {"aws_access_key_id": f"made-up-{mode}", "aws_secret_access_key": "made-up"}
        s3 = boto3.Session(region_name="us-east-1", **keys).client("s3", endpoint_url=stub.url)
        with use_cassette(path, mode):
            s3.put_object(Bucket="b", Key="a.png", Body=io.BytesIO(PNG))
            assert s3.get_object(Bucket="b", Key="a.png")["Body"].read() == PNG
        shut_sockets()
    assert stub.seen[0].body == PNG
