#!/bin/sh
# Run once, as root, when the image is built. It installs beside the system's Python and leaves that alone.
set -eu
umask 022
bundle=$(cd "$(dirname "$0")" && pwd)
runtime=${GRADER_RUNTIME:-/opt/raster-grader}

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

command -v setpriv >/dev/null || install_packages util-linux
for builder in @BUILDERS@; do
    command -v "$builder" >/dev/null || install_packages build-essential
done
uv=$(command -v uv) || {
    python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
    python3 -m pip install --upgrade --target "$runtime/uv" uv
    uv=$runtime/uv/bin/uv
}

# Student code runs as another user, who could not reach a Python under root's home.
# The pinned libraries are known to exist only for this version, which uv downloads if the system has another.
cd /
export UV_PYTHON_INSTALL_DIR="$runtime/python"
unset VIRTUAL_ENV CONDA_PREFIX
rm -rf "$runtime/venv"
PATH=/usr/local/bin:/usr/bin:/bin "$uv" venv --no-project --python "@PYTHON@" "$runtime/venv"
"$uv" pip install --python "$runtime/venv/bin/python" --link-mode copy --requirements "$bundle/requirements.txt"
"$runtime/venv/bin/python" -c "import numpy, PIL.Image, psutil"
