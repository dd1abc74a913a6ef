"""Trains the adapter that teaches the embedded model to turn people's words into calls.

The examples of a group are read side by side, after one reading of the robot's tools and scene. No
gradient goes back through that reading. So a step costs little more than its own words, on two cores.
"""

import argparse
import random
from pathlib import Path
from typing import Any

import gguf
import torch
from peft import LoraConfig, get_peft_model
from transformers import AttentionInterface, AutoModelForCausalLM, PreTrainedModel
from transformers.models.smollm3.modeling_smollm3 import SmolLM3Attention

from adapted import four_bits
from files import DEVICE, HAS_BFLOAT16, Descent, read_rows, refuse

RANK = 4
ALPHA = 32
#: With their names in a GGUF file.
TUNED = {"q_proj": "attn_q", "v_proj": "attn_v", "o_proj": "attn_output", "down_proj": "ffn_down"}
#: The share of the layers, from the first, that stay as they are.
FROZEN = 0.25
STEP_TOKENS = 420
#: As in src/models/llama/convert.ts. A narrower model runs in eight bits.
FOUR_BITS_FROM = 2048
#: After this many steps the adapter has changed enough for the tools to be read again.
STALE_STEPS = 24
#: Spoken words could as well have been others, so they count for this much beside the calls.
SPOKEN = 0.15

Example = dict[str, Any]
#: By layer, the keys and values of what has been read.
Cache = list[tuple[torch.Tensor, torch.Tensor]]


def attend(
    module: SmolLM3Attention,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor,
    *,
    scaling: float,
    before: Cache,
    after: Cache,
    **_: object,
) -> tuple[torch.Tensor, None]:
    """Each token sees all that was read `before`. PyTorch's own attention is slow on a CPU."""
    _batch, heads, count, width = query.shape
    key, value = key[0], value[0]
    old_key, old_value = before[module.layer_idx] if before else (key[:, :0].detach(), value[:, :0].detach())
    after.append((torch.cat([old_key, key.detach()], 1), torch.cat([old_value, value.detach()], 1)))
    asking = (query * scaling).reshape(len(key), -1, width)
    own = asking @ key.mT + mask[0, 0].repeat(heads // len(key), 1)
    weights = torch.cat([asking @ old_key.mT, own], -1).softmax(-1)
    to_old, to_own = torch.split(weights, [old_key.shape[1], count], -1)
    mixed = to_old @ old_value + to_own @ value
    return mixed.reshape(1, heads, count, width).transpose(1, 2), None


def read(model: PreTrainedModel, before: Cache, pieces: list[list[int]]) -> tuple[torch.Tensor, Cache]:
    """Reads pieces that each follow `before`, and do not see each other."""
    start = before[0][0].shape[1] if before else 0
    owner = torch.tensor([index for index, piece in enumerate(pieces) for _ in piece])
    sees = (owner[:, None] == owner).tril()
    after: Cache = []
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16):
        hidden = model.model(
            input_ids=torch.tensor([[token for piece in pieces for token in piece]], device=DEVICE),
            position_ids=torch.cat([start + torch.arange(len(piece)) for piece in pieces])[None].to(DEVICE),
            attention_mask=torch.where(sees, 0, -torch.inf).to(DEVICE, model.dtype)[None, None],
            use_cache=False,
            before=before,
            after=after,
        ).last_hidden_state[0]
    return hidden, after


def loss_of(model: PreTrainedModel, before: Cache, examples: list[Example]) -> torch.Tensor:
    hidden, _ = read(model, before, [one["prompt"] + one["reply"][:-1] for one in examples])
    is_reply = [
        at >= len(one["prompt"]) for one in examples for at in range(1, len(one["prompt"] + one["reply"]))
    ]
    wanted = torch.tensor([token for one in examples for token in one["reply"]], device=DEVICE)
    shares = [1 if at < one["spokenFrom"] else SPOKEN for one in examples for at in range(len(one["reply"]))]
    logits = model.lm_head(hidden[torch.tensor(is_reply)].to(model.dtype)).float()
    losses = torch.nn.functional.cross_entropy(logits, wanted, reduction="none")
    return (losses * torch.tensor(shares, device=DEVICE)).sum() / len(examples)


def batches_of(examples: list[Example]) -> list[list[Example]]:
    count = max(1, round(sum(len(one["prompt"] + one["reply"]) for one in examples) / STEP_TOKENS))
    shuffled = random.sample(examples, len(examples))
    return [shuffled[index::count] for index in range(min(count, len(examples)))]


def tensors_of(model: PreTrainedModel) -> dict[str, torch.Tensor]:
    """The adapter's weights by their names in a GGUF file, each as a view in the order that it has there."""
    tensors = {}
    for name, value in model.named_parameters():
        if value.requires_grad:
            _, _, layer, _, part, half, *_ = name.split(".")
            view = value.data
            if (part, half) == ("q_proj", "lora_B"):
                # Transformers rotates the two halves of each head, and llama.cpp neighbouring pairs.
                view = view.view(model.config.num_attention_heads, 2, -1, RANK).transpose(1, 2)
            tensors[f"blk.{layer}.{TUNED[part]}.weight.{half.lower()}"] = view
    return tensors


def load(model: PreTrainedModel, path: Path) -> None:
    try:
        saved = {tensor.name: torch.tensor(tensor.data) for tensor in gguf.GGUFReader(path).tensors}
        for name, view in tensors_of(model).items():
            view.copy_(saved[name].reshape(view.shape))
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        refuse(f"{path} is no adapter of this model ({error}). Give a file that this command wrote.")


def save(model: PreTrainedModel, path: Path) -> None:
    writer = gguf.GGUFWriter(path, model.config.model_type)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
    for name, view in tensors_of(model).items():
        writer.add_tensor(name, view.flatten(0, -2).to("cpu", torch.float16).numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="from: npm run -s dataset -- agent FILE")
    parser.add_argument("out", type=Path, help="the GGUF file to write")
    parser.add_argument("--base", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--start", type=Path, help="an adapter to train further")
    parser.add_argument("--epochs", type=int, default=1, help="passes over the data")
    parser.add_argument("--rate", type=float, default=4e-4, help="the learning rate")
    flags = parser.parse_args()
    groups = read_rows(flags.data, "agent")
    if flags.out.exists() or not flags.out.parent.is_dir():
        refuse(f"{flags.out} exists, or its folder does not. Give a new file in a folder that is there.")

    random.seed(1)
    torch.manual_seed(1)
    AttentionInterface.register("side_by_side", attend)
    model = AutoModelForCausalLM.from_pretrained(
        flags.base,
        dtype=torch.bfloat16 if HAS_BFLOAT16 else torch.float32,
        attn_implementation="side_by_side",
    ).to(DEVICE)
    for module in model.requires_grad_(False).model.layers.modules():
        if isinstance(module, torch.nn.Linear) and model.config.hidden_size >= FOUR_BITS_FROM:
            module.weight.copy_(four_bits(module.weight.float()))
    layers = list(range(int(FROZEN * model.config.num_hidden_layers), model.config.num_hidden_layers))
    get_peft_model(
        model, LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=list(TUNED), layers_to_transform=layers)
    )
    if flags.start:
        load(model, flags.start)

    rounds = [
        (group, batches_of(group["examples"]))
        for _ in range(flags.epochs)
        for group in random.sample(groups, len(groups))
    ]
    steps = sum(len(batches) for _, batches in rounds)
    descent = Descent([value for value in model.parameters() if value.requires_grad], flags.rate, steps)
    openings: dict[tuple[int, ...], tuple[int, Cache]] = {}
    for group, batches in rounds:
        step, opening = descent.schedule.last_epoch, tuple(group["opening"])
        with torch.no_grad():
            if opening not in openings or step - openings[opening][0] >= STALE_STEPS:
                openings[opening] = (step, read(model, [], [group["opening"]])[1])
            _, before = read(model, openings[opening][1], [group["scene"]])
        for batch in batches:
            descent.step(loss_of(model, before, batch))
    save(model, flags.out)


if __name__ == "__main__":
    main()
