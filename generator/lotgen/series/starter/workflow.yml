# Releases the daily puzzle to GitHub Pages. The branch `site` is the only state: never delete it.
# It needs the secrets LOTGEN_KEY_PEM and LOTGEN_SALT, and GitHub Actions as the source of Pages.
name: lotgen

on:
  # GitHub may delay or drop a run. Each one also releases tomorrow, and a rerun changes nothing.
  schedule:
    - cron: "17 5,17 * * *"
  workflow_dispatch:
    inputs:
      options:
        description: More options for nightly, such as --new-salt or --today YYYY-MM-DD
        required: false

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: lotgen
  cancel-in-progress: false

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      GIT_AUTHOR_NAME: lotgen
      GIT_AUTHOR_EMAIL: lotgen@example.invalid
      GIT_COMMITTER_NAME: lotgen
      GIT_COMMITTER_EMAIL: lotgen@example.invalid
    steps:
      - uses: actions/checkout@v7

      - uses: actions/setup-python@v7
        with:
          python-version: "<python>"

      # It is never installed by its name alone, as a package index may have a stranger's `lotgen`.
      # Its libraries are held to known versions. When you upgrade it, renew those with
      # `pip freeze --exclude lotgen > .github/lotgen-constraints.txt`.
      - name: Install lotgen
        run: |
          if ! compgen -G 'lotgen-*.whl' > /dev/null; then
            echo "::error::Commit lotgen's wheel: pip wheel --no-deps /path/to/the/lotgen/checkout"
            exit 1
          fi
          python -m pip install --quiet --constraint .github/lotgen-constraints.txt ./lotgen-*.whl

      # Only a branch that is known not to exist starts an empty site.
      - name: Fetch the site
        run: |
          branch=$(git ls-remote origin refs/heads/site)
          if [ -n "$branch" ]; then
            git fetch --quiet --depth 1 origin refs/heads/site
            commit=$(git rev-parse FETCH_HEAD)
          else
            commit=$(git commit-tree -m "Start the site" "$(git mktree < /dev/null)")
          fi
          # A site that was committed with the profile is not the series' own.
          rm -rf site
          git worktree add --quiet --detach site "$commit"

      # The days that could be made go out even if another fails. The last step then fails the run.
      - name: Release the days that are due
        id: nightly
        continue-on-error: true
        env:
          LOTGEN_KEY_PEM: ${{ secrets.LOTGEN_KEY_PEM }}
          LOTGEN_SALT: ${{ secrets.LOTGEN_SALT }}
          OPTIONS: ${{ inputs.options }}
        run: |
          read -r -a options <<< "$OPTIONS"
          lotgen nightly --stateless --strict --profile profile.yaml --site site "${options[@]}"

      # This comes before players get the site, so that a day which they have seen is never lost.
      # Every run makes a commit, even an empty one, as Pages deploys each commit only once.
      - name: Keep the site on its branch
        run: |
          if [ ! -f site/index.json ]; then
            echo "::error::There is no site to publish. The step before says why."
            exit 1
          fi
          git -C site add --all -- . ':!.lock'
          git -C site commit --quiet --allow-empty -m "Release the days that are due"
          git push --quiet origin "$(git -C site rev-parse HEAD):refs/heads/site"

      # Each attempt needs a name of its own, or "Re-run jobs" would find two artifacts.
      - id: upload
        uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }}
          path: site

      # actions/deploy-pages would name every deployment after the profile's commit, which seldom
      # changes. This names it after the site's new commit.
      - id: deploy
        uses: actions/github-script@v8
        env:
          ARTIFACT_ID: ${{ steps.upload.outputs.artifact_id }}
        with:
          script: |
            const head = await exec.getExecOutput("git", ["-C", "site", "rev-parse", "HEAD"]);
            const { data } = await github.request("POST /repos/{owner}/{repo}/pages/deployments", {
              ...context.repo,
              artifact_id: Number(process.env.ARTIFACT_ID),
              pages_build_version: head.stdout.trim(),
              oidc_token: await core.getIDToken(),
            });
            core.setOutput("page_url", data.page_url);

      # Pages can report success for a deployment that it never serves.
      - name: Check what players get
        env:
          PAGE_URL: ${{ steps.deploy.outputs.page_url }}
        run: |
          for try in $(seq 40); do
            address="${PAGE_URL%/}/index.json?run=$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT-$try"
            if curl --silent --fail --location --max-time 30 "$address" | cmp --silent - site/index.json; then
              exit 0
            fi
            sleep 15
          done
          echo "::error::Pages does not serve the index that was just deployed. Run the workflow again."
          exit 1

      - name: Keep coming boards out of a public repository
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          [ "$IS_PRIVATE" = false ] || exit 0
          status=$(lotgen status --stateless --json --profile profile.yaml --site site || true)
          count=$(python -c 'import json, sys; print(len(json.load(sys.stdin)["exposed"]))' <<< "$status")
          if [ "$count" != 0 ]; then
            echo "::error::This repository is public, and its picks or pins show $count coming boards. Make it private."
            exit 1
          fi

      - name: Report a problem
        if: steps.nightly.outcome == 'failure'
        run: |
          echo "::error::The site is published, but nightly failed or warned. See its step."
          exit 1
