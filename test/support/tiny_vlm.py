"""Writes a random SmolVLM of a few small layers, with a token for each byte, which trains in seconds."""

import sys

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import Idefics3Config, Idefics3ForConditionalGeneration, PreTrainedTokenizerFast

[folder] = sys.argv[1:]
marks = ["<image>", "<|im_start|>", "<fake_token_around_image>", "<global-img>", "<end_of_utterance>"]
tokens = marks + sorted(pre_tokenizers.ByteLevel.alphabet())
tokenizer = Tokenizer(models.BPE({token: at for at, token in enumerate(tokens)}, []))
tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
tokenizer.decoder = decoders.ByteLevel()
tokenizer.add_special_tokens(marks)
PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token=marks[-1]).save_pretrained(folder)

torch.manual_seed(1)
size = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 4, "initializer_range": 0.08}
config = Idefics3Config(
    text_config={
        **size,
        "model_type": "llama",
        "vocab_size": len(tokens),
        "num_hidden_layers": 2,
        "num_key_value_heads": 2,
    },
    vision_config={**size, "num_hidden_layers": 1, "image_size": 64, "patch_size": 16},
    image_token_id=0,
    pad_token_id=4,
    scale_factor=2,
)
Idefics3ForConditionalGeneration(config).save_pretrained(folder)
