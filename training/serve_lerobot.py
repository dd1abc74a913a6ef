"""Serves a LeRobot policy over openpi's protocol, so that a skill file can name it."""

import argparse
import sys
from typing import Any

import torch
from lerobot.configs.policies import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors

from files import DEVICE, refuse
from openpi_server import serve_policy


class LeRobotPolicy:
    def __init__(self, name: str) -> None:
        try:
            config = PreTrainedConfig.from_pretrained(name)
        except (OSError, ValueError) as error:
            refuse(f"{name} cannot be loaded: {error}\nGive a policy's name, or its pretrained_model folder.")
        config.device = DEVICE.type
        # Temporal ensembling gives one step at a time, and the executor wants the whole chunk.
        if getattr(config, "temporal_ensemble_coeff", None) is not None:
            config.temporal_ensemble_coeff, config.n_action_steps = None, config.chunk_size
        self.steps: int = getattr(config, "n_action_steps", 1)
        self.inputs: dict[str, list[int]] = {
            key: list(one.shape) for key, one in config.input_features.items()
        }
        self.policy = get_policy_class(config.type).from_pretrained(name, config=config)
        self.before, self.after = make_pre_post_processors(
            config, name, preprocessor_overrides={"device_processor": {"device": DEVICE.type}}
        )

    def tensor_of(self, key: str, observation: dict[str, Any]) -> torch.Tensor:
        if key not in observation:
            raise ValueError(f"the observation has no {key}. This policy takes {self.inputs}")
        value = torch.tensor(observation[key])
        if value.dtype == torch.uint8:
            value = (value.permute(2, 0, 1) if value.shape[-1] == 3 else value) / 255
        if list(value.shape) != self.inputs[key]:
            raise ValueError(f"{key} has the shape {list(value.shape)}, and should have {self.inputs[key]}")
        return value.float()[None]

    @torch.inference_mode()
    def infer(self, observation: dict[str, Any]) -> object:
        """The protocol has no episodes, so a policy that looks back gets this one for every frame."""
        batch = {key: self.tensor_of(key, observation) for key in self.inputs}
        prepared = self.before({**batch, "task": observation.get("prompt", "")})
        self.policy.reset()
        # The first call computes the chunk, and the others take it from the policy's queue.
        steps = [self.after(self.policy.select_action(dict(prepared))) for _ in range(self.steps)]
        return torch.cat(steps).float().cpu().numpy()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="its name on Hugging Face, or its folder")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; there is no password")
    parser.add_argument("--port", type=int, default=8000)
    flags = parser.parse_args()
    policy = LeRobotPolicy(flags.policy)
    print(f"It takes {policy.inputs}, and gives {policy.steps} steps.", file=sys.stderr)
    serve_policy(policy.infer, {"inputs": policy.inputs}, flags.host, flags.port)
