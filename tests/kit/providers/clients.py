"""Every HTTP client behind one blocking interface, so that each scenario runs on all of them."""

import asyncio
import http.cookiejar
import ssl
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import aiohttp
import httpx
import httpx2
import requests
import urllib3
from botocore.awsrequest import AWSRequest
from botocore.httpsession import URLLib3Session

NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading them takes most of a test.


@dataclass
class Opened:
    status: int
    headers: object
    chunks: object


@contextmanager
def with_httpx(module, timeout):
    with module.Client(follow_redirects=True, timeout=timeout, verify=NO_CERTIFICATES) as client:

        @contextmanager
        def send(method, url, body, headers):
            with client.stream(method, url, content=body, headers=headers) as reply:
                yield Opened(reply.status_code, reply.headers, reply.iter_bytes())

        yield send


@contextmanager
def _entered(run, manager):
    value = run(manager.__aenter__())
    try:
        yield value
    finally:
        run(manager.__aexit__(None, None, None))


def _pulled(run, chunks):
    while (chunk := run(anext(chunks, None))) is not None:
        yield chunk


@contextmanager
def _running():
    async def awaited(work):
        return await work

    with asyncio.Runner() as runner:
        yield lambda work: runner.run(awaited(work))


@contextmanager
def with_async_httpx(module, timeout):
    client = module.AsyncClient(follow_redirects=True, timeout=timeout, verify=NO_CERTIFICATES)
    with _running() as run, _entered(run, client):

        @contextmanager
        def send(method, url, body, headers):
            with _entered(run, client.stream(method, url, content=body, headers=headers)) as reply:
                yield Opened(reply.status_code, reply.headers, _pulled(run, reply.aiter_bytes()))

        yield send


@contextmanager
def with_aiohttp(timeout, **options):
    async def session():
        limit, jar = aiohttp.ClientTimeout(sock_read=timeout), aiohttp.CookieJar(unsafe=True)
        return aiohttp.ClientSession(timeout=limit, cookie_jar=jar, **options)

    with _running() as run, _entered(run, run(session())) as client:

        @contextmanager
        def send(method, url, body, headers):
            with _entered(run, client.request(method, url, data=body, headers=headers)) as reply:
                yield Opened(reply.status, reply.headers, _pulled(run, reply.content.iter_any()))

        yield send


@contextmanager
def with_requests(timeout):
    with requests.Session() as client:

        @contextmanager
        def send(method, url, body, headers):
            options = {"data": body, "headers": headers, "stream": True, "timeout": timeout}
            with client.request(method, url, **options) as reply:
                yield Opened(reply.status_code, reply.headers, reply.iter_content(None))

        yield send


@contextmanager
def _raw(reply):
    try:
        yield Opened(reply.status, reply.headers, reply.stream())
    finally:
        reply.close()
        reply.release_conn()


@contextmanager
def with_urllib3(timeout):
    """One connection and no more, so a test hangs or fails if it is not given back."""
    retries = urllib3.Retry(connect=0, read=0, backoff_factor=0)
    with urllib3.PoolManager(maxsize=1, block=True, timeout=timeout, retries=retries) as client:
        options = {"preload_content": False, "pool_timeout": 2}
        yield lambda method, url, body, headers: _raw(
            client.request(method, url, body=body, headers=headers, **options)
        )


@contextmanager
def with_botocore(timeout):
    client = URLLib3Session(timeout=timeout)

    def send(method, url, body, headers):
        request = AWSRequest(method, url, headers, body, stream_output=True)
        return _raw(client.send(request.prepare()).raw)

    yield send
    client.close()


@contextmanager
def with_urllib(timeout):
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    client = urllib.request.build_opener(cookies, urllib.request.HTTPSHandler(0, NO_CERTIFICATES))

    @contextmanager
    def send(method, url, body, headers):
        request = urllib.request.Request(url, body, headers, method=method)
        try:
            reply = client.open(request, timeout=timeout)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            yield Opened(reply.status, reply.headers, iter(reply.read1, b""))

    yield send


CLIENTS = {
    "httpx": partial(with_httpx, httpx),
    "httpx2": partial(with_httpx, httpx2),
    "httpx-async": partial(with_async_httpx, httpx),
    "httpx2-async": partial(with_async_httpx, httpx2),
    "aiohttp": with_aiohttp,
    "requests": with_requests,
    "urllib3": with_urllib3,
    "botocore": with_botocore,
    "urllib": with_urllib,
}


class Client:
    def __init__(self, send):
        self._send = send

    def open(self, url, method="GET", body=None, headers=None):
        return self._send(method, url, body, headers or {})

    def fetch(self, url, **options):
        with self.open(url, **options) as reply:
            return reply.status, b"".join(reply.chunks)


@contextmanager
def connect(name, timeout=5, **options):
    with CLIENTS[name](timeout, **options) as send:
        yield Client(send)
