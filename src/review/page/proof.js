// The proof's tables, failures first, and the two verdicts at the top of the page.
"use strict";

window.review.define("proof", ({ film, dom, units, prose, verdicts, player, tabs, beats }) => {
  const { byId, make } = dom;
  const { mark, tone } = verdicts;
  const failures = film.claims.filter((claim) => claim.ok === false);
  const checks = (claims) => claims.filter((claim) => claim.ok !== null && !claim.self_test).length;
  const tallyOf = (status) => film.claims.filter((claim) => claim.status === status).length;

  function figure({ found, frame }) {
    if (frame === null) return make("span", {}, ...prose.nodes(found));
    return make(
      "button",
      { className: "link figure", title: `Go to frame ${frame}`, onclick: () => player.go(frame) },
      ...prose.nodes(found),
    );
  }

  function rowOf(claim) {
    const details = [
      claim.limit && `limit ${claim.limit}`,
      claim.frame !== null && `frame ${claim.frame}`,
      claim.basis !== "measured" && claim.basis,
      claim.self_test && "self-test",
    ];
    const verdict =
      claim.ok === null
        ? make("td", { className: "dim" }, claim.status === "reported" ? "–" : claim.status)
        : make(
            "td",
            { className: tone(claim.ok) },
            `${mark(claim.ok)} ${claim.ok ? "holds" : "fails"}`,
          );
    return make(
      "tr",
      { className: claim.ok === false ? "failed" : "" },
      make("th", { scope: "row" }, ...prose.nodes(claim.claim)),
      make(
        "td",
        {},
        figure(claim),
        make("small", {}, ...prose.nodes(details.filter(Boolean).join(" · "))),
      ),
      verdict,
    );
  }

  function section(title, claims, tally, ok) {
    const head = make(
      "tr",
      {},
      ...["Claim", "Found", "Verdict"].map((name) => make("th", {}, name)),
    );
    return make(
      "details",
      { open: true },
      make("summary", {}, title, " ", make("span", { className: tone(ok) }, tally)),
      make(
        "table",
        { ariaLabel: title },
        make("thead", {}, head),
        make("tbody", {}, ...claims.map(rowOf)),
      ),
    );
  }

  function topicSection(topic) {
    const claims = film.claims.filter((claim) => claim.topic === topic);
    const rest = claims.filter((claim) => claim.ok !== false);
    const ok = rest.length === claims.length;
    const tally = checks(claims) ? `${mark(ok)} ${checks(rest)} of ${checks(claims)} hold` : "";
    return rest.length ? [section(topic, rest, tally, ok)] : [];
  }

  function showVerdict(id, ok, text, tab, then) {
    const onclick = () => {
      tabs.open(tab);
      then();
      byId(`panel-${tab}`).scrollTop = 0;
      byId("tabs").scrollIntoView();
    };
    const textContent = `${mark(ok)} ${text}`;
    Object.assign(byId(id), {
      hidden: false,
      className: `verdict ${tone(ok)}`,
      textContent,
      onclick,
    });
  }

  const panel = byId("panel-proof");
  if (failures.length) panel.append(section("Failures", failures, `✗ ${failures.length}`, false));
  panel.append(...[...new Set(film.claims.map((claim) => claim.topic))].flatMap(topicSection));
  if (!film.claims.length)
    panel.append(make("p", { className: "empty" }, "This film has nothing to prove."));

  const missed = film.beats.filter((beat) => !beat.ok);
  if (film.beats.length) {
    const all = units.count(film.beats.length, "beat");
    const text = missed.length
      ? `${missed.length} of ${all} missed`
      : `${film.beats.length} of ${all} on time`;
    const nextMiss = () => {
      if (missed.length) beats.visit(missed[(missed.indexOf(beats.chosen) + 1) % missed.length]);
    };
    showVerdict("beats-verdict", !missed.length, text, "beats", nextMiss);
  }
  if (checks(film.claims)) {
    const all = units.count(checks(film.claims), "check");
    const text = failures.length
      ? `${failures.length} of ${all} failed`
      : `${checks(film.claims)} of ${all} hold`;
    const waived = tallyOf("waived") ? `, ${tallyOf("waived")} waived` : "";
    showVerdict("proof-verdict", !failures.length, text + waived, "proof", () => {});
  }
});
