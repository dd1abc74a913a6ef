"""A stand-in for an RTSP camera, a Neon and a Glasses 3. The streams are served by GStreamer's RTSP server.

A white bar sweeps across the scene video once every four seconds of Unix time, and the gaze follows it, so
each picture and each sample shows when it was captured. The video leaves VIDEO_DELAY_S after its capture.

Usage: devices.py [HTTP_PORT RTSP_PORT]. It prints its ports, and ends when its standard input closes.
"""

import json
import os
import socketserver
import struct
import sys
import threading
import time
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstRtsp", "1.0")
gi.require_version("GstRtspServer", "1.0")
from gi.repository import GLib, Gst, GstRtsp, GstRtspServer

WIDTH, HEIGHT, SWEEP_S, VIDEO_DELAY_S = 320, 240, 4, 0.7
SOURCE = "appsrc is-live=true format=time min-latency=0"
PICTURES = f"{SOURCE} name=scene caps=video/x-raw,format=I420,width={WIDTH},height={HEIGHT},framerate=25/1"
# The RTP time wraps two seconds in, and small packets split the key frames.
H264 = f"{PICTURES} ! openh264enc gop-size=10 ! rtph264pay pt=96 mtu=200 timestamp-offset={2**32 - 180_000}"
# A client may leave the sound out, and the unlinked track must not stop the others.
UNLINKED = "errorignore ignore-notlinked=true convert-to=ok"
TONE = f"audiotestsrc is-live=true freq=440 volume=0.5 ! {UNLINKED} ! audio/x-raw,channels=1,rate="
AAC = f"{TONE}8000 ! voaacenc bitrate=24000 ! rtpmp4gpay pt=97"


def data(name):
    """GStreamer has no payloader for gaze. That for 8-bit sound sends buffers as they are, relabelled."""
    caps = "audio/x-raw,format=U8,layout=interleaved,channels=1,rate=90000"
    return f"{SOURCE} name={name} caps={caps} ! rtpL8pay pt=99 perfect-rtptime=false"


def relabel(pad, probe, encoding):
    event = probe.get_event()
    if event.type != Gst.EventType.CAPS or "L8" not in (caps := event.parse_caps().to_string()):
        return Gst.PadProbeReturn.OK
    pad.push_event(
        Gst.Event.new_caps(Gst.Caps.from_string(caps.replace("audio", "application").replace("L8", encoding)))
    )
    return Gst.PadProbeReturn.DROP


STREAMS = {
    "/camera": [H264, f"{TONE}8000 ! mulawenc ! rtppcmupay"],
    "/digest": [H264],
    "/basic": [H264],
    "/mjpeg": [f"{PICTURES} ! jpegenc ! rtpjpegpay"],
    "/microphone": [f"{TONE}44100 ! audioconvert ! rtpL16pay pt=97"],
    "/live/all": [H264, f"{TONE}24000 ! twolamemp2enc bitrate=64 ! rtpmpapay", data("glasses3")],
    "/camera=world": [H264, AAC],
    "/camera=gaze": [data("neon")],
}


def picture(share):
    left = min(max(round(share * WIDTH) - 2, 0), WIDTH - 4)
    row = bytes([16] * left + [235] * 4 + [16] * (WIDTH - 4 - left))
    return row * HEIGHT + bytes([128]) * (WIDTH * HEIGHT // 2)


def glasses3_gaze(share):
    ahead = [-(share - 0.5) * 1920 / 917 * 1000, 0, 1000]
    return json.dumps({"gaze2d": [share, 0.5], "gaze3d": ahead, "eyeleft": {}, "eyeright": {}}).encode()


def neon_gaze(share):
    return struct.pack("!ffB14f", share * 1600, 600, 255, *[0] * 14)


ENCODINGS = {"glasses3": "JSON", "neon": "com.pupillabs.gaze1"}
SOURCES = {
    "scene": (picture, 25, VIDEO_DELAY_S),
    "glasses3": (glasses3_gaze, 50, 0),
    "neon": (neon_gaze, 200, 0),
}


def push(source, make, rate, delay_s):
    started = False
    while True:
        time.sleep(1 / rate - time.time() % (1 / rate))
        clock = source.get_clock()
        if source.get_state(0).state != Gst.State.PLAYING or not clock:
            if started and source.get_state(0).state == Gst.State.NULL:
                return
            continue
        started = True
        running_ns, captured = clock.get_time() - source.get_base_time(), time.time() - delay_s
        if running_ns > delay_s * 1e9:
            buffer = Gst.Buffer.new_wrapped(make(captured % SWEEP_S / SWEEP_S))
            buffer.pts = running_ns - int(delay_s * 1e9)
            source.emit("push-buffer", buffer)


def report_capture_times(_pipeline, element):
    if element.find_property("rtcp-sync-send-time"):
        element.set_property("rtcp-sync-send-time", False)


def configure(_factory, media):
    media.get_element().get_parent().connect("element-added", report_capture_times)
    for name, how in SOURCES.items():
        if source := media.get_element().get_by_name(name):
            if name in ENCODINGS:
                packets = source.get_static_pad("src").get_peer().get_parent().get_static_pad("src")
                packets.add_probe(Gst.PadProbeType.EVENT_DOWNSTREAM, relabel, ENCODINGS[name])
            threading.Thread(target=push, args=(source, *how), daemon=True).start()


class Mounts(GstRtspServer.RTSPMountPoints):
    def do_make_path(self, url):
        """A Neon names its streams in the query, and a track's name is appended to whatever comes last."""
        query, slash, track = (url.query or "").partition("/")
        return (f"/{query}" if query.startswith("camera=") else url.abspath) + slash + track


def serve_rtsp(port):
    server, mounts, auth = GstRtspServer.RTSPServer(), Mounts(), GstRtspServer.RTSPAuth()

    def token(role):
        made = GstRtspServer.RTSPToken()
        made.set_string("media.factory.role", role)
        return made

    auth.set_default_token(token("anybody"))
    auth.add_digest("lab", "p@ss word", token("digest"))
    auth.add_basic(GstRtspServer.RTSPAuth.make_basic("lab", "p@ss word"), token("basic"))
    for path, tracks in STREAMS.items():
        factory = GstRtspServer.RTSPMediaFactory()
        factory.set_launch("( " + " ".join(f"{track} name=pay{n}" for n, track in enumerate(tracks)) + " )")
        factory.connect("media-configure", configure)
        for role in ["anybody", "digest", "basic"]:
            allowed = path not in ["/digest", "/basic"] or path == f"/{role}"
            rights = f"{role}, media.factory.access=true, media.factory.construct={str(allowed).lower()}"
            factory.add_role_from_structure(Gst.Structure.new_from_string(rights))
        mounts.add_factory(path, factory)
    method = GstRtsp.RTSPAuthMethod
    auth.set_supported_methods(method.BASIC if os.environ.get("BASIC_AUTH") else method.DIGEST)
    server.set_auth(auth)
    server.set_mount_points(mounts)
    server.set_address("127.0.0.1")
    server.set_service(str(port))
    server.attach(None)
    return server


class Echo(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        while len(asked := self.rfile.read(8)) == 8:
            self.wfile.write(asked + struct.pack("!Q", round(time.time() * 1000)))


state = {"recording": None, "posts": []}
CALIBRATION = {
    "focal-length": [910, 911],
    "principal-point": [950, 520],
    "radial-distortion": [-0.06, 0.1, -0.05],
    "tangential-distortion": [0.001, 0.002],
    "resolution": [1920, 1080],
}


def neon_status():
    phone = {"battery_level": 90, "battery_state": "OK", "device_id": "1", "device_name": "Stand-in"}
    phone |= {"ip": "127.0.0.1", "memory": 10**10, "memory_state": "OK", "time_echo_port": ports["echo"]}
    parts = [("Phone", phone)]
    for name in ["world", "gaze"]:
        sensor = {"sensor": name, "connected": True, "ip": "127.0.0.1", "params": f"camera={name}"}
        parts.append(("Sensor", sensor | {"conn_type": "WEBSOCKET", "port": 8686}))
        parts.append(("Sensor", sensor | {"conn_type": "DIRECT", "port": ports["rtsp"], "protocol": "rtsp"}))
    if state["recording"]:
        parts.append(
            ("Recording", {"action": "START", "id": state["recording"], "message": "", "rec_duration_ns": 0})
        )
    return {"message": "Success", "result": [{"model": model, "data": part} for model, part in parts]}


def neon_calibration():
    lens = [880, 0, 810, 0, 881, 590, 0, 0, 1, -0.13, 0.11, 0, 0, 0, 0.17, 0.05, 0.03]
    return struct.pack("<B6s17d", 1, b"000001", *lens) + bytes(8 * (16 + 2 * 33) + 4)


class Api(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self, body, status=200):
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(sent)))
        self.end_headers()
        self.wfile.write(sent)

    def do_GET(self):
        answers = {
            "/api/status": neon_status(),
            "/calibration.bin": neon_calibration(),
            "/rest/system.time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
            "/rest/recorder.uuid": state["recording"],
            "/rest/recordings": {"children": ["old"]},
            "/rest/recordings/old.http-path": "/recordings/old",
            "/recordings/old": {"scenecamera": {"camera-calibration": CALIBRATION}},
            "/posts": state["posts"],
        }
        self.answer(answers.get(self.path), 200 if self.path in answers else 404)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        state["posts"].append({"path": self.path, "body": body})
        if self.path in ["/api/recording:start", "/rest/recorder!start"]:
            state["recording"] = "new"
        elif self.path in ["/api/recording:stop_and_save", "/rest/recorder!stop"]:
            if not state["recording"]:
                return self.answer({"message": "Recording not running"}, 500)
            state["recording"] = None
        elif self.path not in ["/api/event", "/rest/recorder!send-event", "/rest/calibrate!run"]:
            return self.answer({"message": "Not found"}, 404)
        result = {"id": "new", "recording_id": state["recording"], "timestamp": time.time_ns()}
        self.answer(True if self.path.startswith("/rest/") else {"message": "Success", "result": result})

    def log_message(self, *_):
        pass


Gst.init(None)
http_port, rtsp_port = map(int, sys.argv[1:] or [0, 0])
rtsp = serve_rtsp(rtsp_port)
http = ThreadingHTTPServer(("127.0.0.1", http_port), Api)
echo = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Echo)
ports = {"http": http.server_address[1], "rtsp": rtsp.get_bound_port(), "echo": echo.server_address[1]}
for run in [http.serve_forever, echo.serve_forever, GLib.MainLoop().run]:
    threading.Thread(target=run, daemon=True).start()
print(json.dumps(ports), flush=True)
sys.stdin.read()
os._exit(0)
