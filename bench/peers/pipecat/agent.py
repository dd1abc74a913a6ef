"""Pipecat on the harness's microphone and speaker. bench/peers/README.md explains each setting."""

import asyncio
import os
import sys

from loguru import logger
from pipecat.audio.turn.smart_turn.base_smart_turn import SmartTurnParams
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.stt import OpenAISTTService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.services.tts_service import TextAggregationMode
from pipecat.transports.base_transport import TransportParams
from pipecat.turns.user_stop import TurnAnalyzerUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

from transport import HEARING_RATE, VOICE_RATE, Microphone, Speaker


async def main(url: str, feed: str) -> None:
    turn_model = LocalSmartTurnAnalyzerV3(
        params=SmartTurnParams(stop_secs=1.4), cpu_count=min(4, (os.cpu_count() or 1) // 2) or 1
    )
    hearing = LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(
            params=VADParams(confidence=0.5, start_secs=0.1, stop_secs=0.2, min_volume=0)
        ),
        user_turn_strategies=UserTurnStrategies(
            stop=[TurnAnalyzerUserTurnStopStrategy(turn_analyzer=turn_model)]
        ),
    )
    history = LLMContextAggregatorPair(LLMContext(), user_params=hearing)
    sound = TransportParams(audio_in_enabled=True, audio_out_enabled=True, audio_out_10ms_chunks=2)
    pipeline = Pipeline(
        [
            Microphone(sound),
            OpenAISTTService(
                base_url=url,
                api_key="none",
                settings=OpenAISTTService.Settings(model="whisper-1"),
                ttfs_p99_latency=0.4,
            ),
            history.user(),
            OpenAILLMService(
                base_url=url,
                api_key="none",
                settings=OpenAILLMService.Settings(
                    model="model", system_instruction="You are a helpful robot."
                ),
            ),
            OpenAITTSService(
                base_url=url,
                api_key="none",
                text_aggregation_mode=TextAggregationMode.TOKEN
                if feed == "word"
                else TextAggregationMode.SENTENCE,
            ),
            Speaker(sound),
            history.assistant(),
        ]
    )
    rates = PipelineParams(audio_in_sample_rate=HEARING_RATE, audio_out_sample_rate=VOICE_RATE)
    runner = WorkerRunner()
    await runner.add_workers(
        PipelineWorker(pipeline, params=rates, enable_rtvi=False, idle_timeout_secs=None)
    )
    await runner.run()


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    asyncio.run(main(sys.argv[1], sys.argv[2]))
