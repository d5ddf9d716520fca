# shellcheck shell=bash disable=SC2034
# What scripts/setup installs. Changing a line here makes it install that part again.
# npm packages other than ClickHouse are pinned in package-lock.json.

LIBPG_QUERY_URL=https://github.com/pganalyze/libpg_query/archive/refs/tags/17-6.1.0.tar.gz
LIBPG_QUERY_SHA256=a3dc0e4084a23da35128d4e9809ff27241c29a44fde74ba40a378b33d2cdefe2
CJSON_URL=https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.18.tar.gz
CJSON_SHA256=3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5
# The Debian release whose source packages hold the same two tarballs.
DEBIAN_SUITE=trixie

MICROMAMBA_RELEASE=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0

# conda-forge packages, by the folder that they go in.
ENV_PACKAGES=(postgresql=18 nodejs=26 libcurl=8 libmicrohttpd=1.0 lz4-c=1.10 zstd=1.5 cmocka=2.0
  pkg-config=0.29 ninja=1)
CMAKE_MINIMUM=3.25
CMAKE_PACKAGES=("cmake>=$CMAKE_MINIMUM")
EMSCRIPTEN_PACKAGES=(emscripten=4.0.9)
# Emscripten's package pins binaryen 117, which rejects the flags of an optimised link.
BINARYEN_PACKAGES=(binaryen=121)
# Other versions of clang-format lay code out differently.
CLANG_VERSION=14
LINT_PACKAGES=("clang-tools=$CLANG_VERSION" "clang=$CLANG_VERSION" shellcheck)
NGINX_PACKAGES=(nginx=1)
SQLGLOT_PACKAGES=(python=3.12 sqlglot=28.10.1)

# ClickHouse's own builds of libchdb, on npm.
CHDB_VERSION=26.7.3-stable.1
CHDB_OLDER_VERSION=26.5.3
