"""SmolVLM's safetensors as the two GGUF files that Ollama runs: it cannot import them itself."""

import json
from contextlib import contextmanager

import gguf
import numpy as np
import safetensors


def convert(snapshot, folder):
    """Returns the language model's file and the image encoder's."""
    config = _json(snapshot / "config.json")
    weights = dict(safetensors.deserialize((snapshot / "model.safetensors").read_bytes()))
    seeing = {name for name in weights if "vision_model" in name or "connector" in name}
    language, vision = folder / "language.gguf", folder / "vision.gguf"
    _write_language(language, snapshot, config, {n: weights[n] for n in weights.keys() - seeing})
    _write_vision(vision, snapshot, config, {name: weights[name] for name in seeing})
    return language, vision


def _json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def _array(tensor):
    raw = np.frombuffer(tensor["data"], np.uint8)
    values = gguf.dequantize(raw, gguf.GGMLQuantizationType[tensor["dtype"]])
    return values.reshape(tensor["shape"])


def _layers(weights):
    return 1 + max(int(part) for name in weights for part in name.split(".") if part.isdigit())


@contextmanager
def _writing(path, architecture):
    writer = gguf.GGUFWriter(path, architecture)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    yield writer
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add(writer, name, values):
    # The runner multiplies by half-precision matrices, but adds only single-precision tensors.
    is_matrix = values.ndim == 2 and "position" not in name
    writer.add_tensor(name, values.astype(np.float16) if is_matrix else values)


def _write_language(path, snapshot, config, weights):
    text, layers = config["text_config"], _layers(weights)
    head_size = text["hidden_size"] // text["num_attention_heads"]
    with _writing(path, "llama") as writer:
        writer.add_block_count(layers)
        writer.add_context_length(text["max_position_embeddings"])
        writer.add_embedding_length(text["hidden_size"])
        writer.add_feed_forward_length(text["intermediate_size"])
        writer.add_head_count(text["num_attention_heads"])
        writer.add_head_count_kv(text["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(text["rms_norm_eps"])
        writer.add_rope_dimension_count(head_size)
        writer.add_rope_freq_base(text["rope_theta"])
        _add_vocabulary(writer, snapshot)
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
        for name in sorted(weights):
            values = _array(weights[name])
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                # Transformers rotates row i of a head with row i + half; llama.cpp, neighbours.
                rows = np.arange(len(values)).reshape(-1, 2, head_size // 2)
                values = values[rows.transpose(0, 2, 1).ravel()]
            _add(writer, names.get_name(name.replace(".text_model", ""), [".weight"]), values)


def _add_vocabulary(writer, snapshot):
    tokenizer = _json(snapshot / "tokenizer.json")
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbered = tokenizer["model"]["vocab"] | special
    tokens = sorted(numbered, key=numbered.get)
    kinds = {True: gguf.TokenType.CONTROL, False: gguf.TokenType.NORMAL}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds[token in special] for token in tokens])
    writer.add_token_merges(gguf.SpecialVocab(snapshot, load_merges=True).merges)
    writer.add_bos_token_id(special["<|im_start|>"])
    writer.add_eos_token_id(special["<end_of_utterance>"])
    writer.add_add_bos_token(False)


def _write_vision(path, snapshot, config, weights):
    vision, layers = config["vision_config"], _layers(weights)
    preprocessor = _json(snapshot / "preprocessor_config.json")
    widening = next(name for name in weights if name.endswith("mlp.fc1.weight"))
    with _writing(path, "clip") as writer:
        writer.add_type(gguf.GGUFType.MMPROJ)
        writer.add_clip_has_vision_encoder(True)
        writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
        writer.add_vision_use_gelu(True)
        writer.add_vision_block_count(layers)
        writer.add_vision_image_size(vision["image_size"])
        # One tile a picture, where the original would cut it into sixteen.
        writer.add_vision_preproc_image_size(vision["image_size"])
        writer.add_vision_patch_size(vision["patch_size"])
        writer.add_vision_embedding_length(vision["hidden_size"])
        writer.add_vision_feed_forward_length(weights[widening]["shape"][0])
        writer.add_vision_head_count(vision["num_attention_heads"])
        writer.add_vision_attention_layernorm_eps(vision.get("layer_norm_eps", 1e-6))
        writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
        writer.add_vision_projector_scale_factor(config["scale_factor"])
        writer.add_vision_image_mean(preprocessor["image_mean"])
        writer.add_vision_image_std(preprocessor["image_std"])
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, layers)
        for name in sorted(weights):
            _add(writer, names.get_name(name, [".weight", ".bias"]), _array(weights[name]))
