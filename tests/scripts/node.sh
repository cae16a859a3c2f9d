# shellcheck shell=sh
# Provides the Node and the npm packages that the tests and the demo need. Expects $root.

node_cache=${XDG_CACHE_HOME:-$HOME/.cache}/dsh-rig
pnpm_version=12.31.0

# DSH does not boot on anything older than 22.19, and npx fetches pnpm.
node_is_usable() {
	command -v npx >/dev/null && node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
		process.exit(major > 22 || (major === 22 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

# Leaves a suitable node first on PATH: the system's, else conda-forge's, else npm's.
need_node() {
	node_is_usable && return
	PATH=$node_cache/node/bin:$node_cache/npm-node/node_modules/node/bin:$PATH
	export PATH
	node_is_usable && return
	if command -v micromamba >/dev/null; then
		echo "Installing Node 24 from conda-forge into $node_cache/node" >&2
		micromamba create -q -y -p "$node_cache/node" -c conda-forge nodejs=24 >&2 || true
		hash -r
		node_is_usable && return
	fi
	echo "Installing Node 24 from npm into $node_cache/npm-node" >&2
	npm install --silent --prefix "$node_cache/npm-node" node@24 >&2 || true
	hash -r
	node_is_usable && return
	echo "DSH needs Node 22.19 or later, and none could be installed. Put one on PATH." >&2
	return 1
}

# npm's resolver hangs on DSH's dependencies, hence pnpm.
need_node_modules() {
	need_node || return
	stamp=${root:?}/tests/node_modules/.installed-lock.yaml
	cmp -s "$root/tests/pnpm-lock.yaml" "$stamp" && return
	echo "Installing DSH and the test tools from npm into tests/node_modules" >&2
	(cd "$root/tests" && CI=true npx --yes --loglevel=error "pnpm@$pnpm_version" install \
		--frozen-lockfile --reporter=append-only --loglevel=warn) >&2 || return
	cp "$root/tests/pnpm-lock.yaml" "$stamp"
}
