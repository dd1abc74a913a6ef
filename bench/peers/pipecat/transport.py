"""The lines of JSON that wire.ts describes, as a transport."""

import asyncio
import base64
import json
import os
import sys
import time

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    StartFrame,
)
from pipecat.processors.frame_processor import FrameDirection
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport

HEARING_RATE = 16_000
VOICE_RATE = 24_000
# Sound is sent this far ahead, so that a busy moment leaves no gap. An interruption takes it back.
LEAD_S = 0.06


def report(**message: str) -> None:
    os.write(3, f"{json.dumps(message)}\n".encode())


class Microphone(BaseInputTransport):
    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        self.create_task(self._listen())

    async def _listen(self) -> None:
        lines = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(lines), sys.stdin
        )
        async for line in lines:
            pcm = base64.b64decode(json.loads(line)["pcm"])
            await self.push_audio_frame(
                InputAudioRawFrame(audio=pcm, sample_rate=HEARING_RATE, num_channels=1)
            )
        os._exit(0)


class Speaker(BaseOutputTransport):
    _end_at = 0.0

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        report(type="ready")

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, InterruptionFrame):
            self._end_at = 0.0
            report(type="flush")

    async def write_audio_frame(self, frame: OutputAudioRawFrame) -> bool:
        report(type="play", pcm=base64.b64encode(frame.audio).decode())
        self._end_at = max(self._end_at, time.monotonic()) + len(frame.audio) / (2 * VOICE_RATE)
        await asyncio.sleep(max(0.0, self._end_at - time.monotonic() - LEAD_S))
        return True
