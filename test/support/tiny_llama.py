"""Writes a random Llama of two layers, with SmolLM2's tokenizer, so that training takes seconds."""

import shutil
import sys

import torch
from transformers import LlamaConfig, LlamaForCausalLM

tokenizer, folder = sys.argv[1:]
torch.manual_seed(1)
size = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 4, "num_key_value_heads": 2}
config = LlamaConfig(**size, vocab_size=49152, num_hidden_layers=2, initializer_range=0.08)
LlamaForCausalLM(config).save_pretrained(folder)
shutil.copy(tokenizer, folder)
