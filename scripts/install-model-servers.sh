#!/usr/bin/env bash
# Installs the servers and the model that test/model-servers needs into the directory $1, about 3 GB.
# Requires micromamba and Python.
set -euo pipefail
mkdir -p "${1:?Usage: $0 DIRECTORY}"
cd "$1"

# Each has its own prefix, because Ollama crashes if it loads llama.cpp's ggml libraries.
for package in llama.cpp=9222 ollama=0.24.0; do
  prefix=$PWD/${package%=*}
  [ -d "$prefix" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$package=cpu*"
done
python3 -m venv python
python/bin/pip install --quiet 'litellm[proxy]==1.117.1' huggingface_hub
python/bin/hf download HuggingFaceTB/SmolLM2-135M-Instruct --local-dir weights \
  --include '*.json' --include merges.txt --include model.safetensors

# Ollama's importer converts the weights to GGUF. Unlike llama.cpp's converter, it needs no PyTorch.
import_home=$(mktemp -d)
port=$(python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1])')
ollama=(env -i HOME="$import_home" OLLAMA_HOST="127.0.0.1:$port" OLLAMA_NO_CLOUD=1 "$PWD/ollama/bin/ollama")
"${ollama[@]}" serve >"$import_home/log" 2>&1 &
trap 'kill $!; rm -rf "$import_home"' EXIT
until "${ollama[@]}" list >/dev/null 2>&1; do
  kill -0 $!
  sleep 1
done
echo "FROM \"$PWD/weights\"" >"$import_home/Modelfile"
"${ollama[@]}" create model --quantize q8_0 --file "$import_home/Modelfile"
cp "$("${ollama[@]}" show model --modelfile | sed -n 's/^FROM //p')" model.gguf
