// The diagnostics, with their source lines.

import { byId, html, prose, setText } from "./dom.js";

/** @import { Excerpt, Problem, Report } from "./protocol.js" */

/** @param {Excerpt} excerpt */
function drawExcerpt({ path, line, column, before, marked, after, label }) {
  return html(
    "figure",
    {},
    html("figcaption", {}, `${path}:${line}:${column}`),
    html(
      "pre",
      {},
      html("span", { class: "line" }, String(line)),
      html(
        "code",
        {},
        before,
        html("mark", {}, marked || " "),
        after,
        label && html("em", {}, ...prose(label)),
      ),
    ),
  );
}

/**
 * A list that stays closed until it is asked for.
 * @param {string} summary
 * @param {Problem[]} problems
 */
function drawFolded(summary, problems) {
  return html("details", {}, html("summary", {}, summary), html("ol", {}, ...problems.map(drawProblem)));
}

/** @param {Problem[]} problems */
function total(problems) {
  return problems.reduce((sum, { alike }) => sum + 1 + alike.length, 0);
}

/**
 * @param {Problem} problem
 * @returns {HTMLElement}
 */
function drawProblem({ error, code, message, excerpts, help, alike }) {
  const severity = error ? "error" : "warning";
  const tag = html("span", { class: "tag" }, code);
  const title = html("h3", {}, html("b", {}, severity), " ", ...prose(message), " ", tag);
  const body = [
    ...excerpts.map(drawExcerpt),
    help && html("p", { class: "help" }, html("b", {}, "help"), " ", ...prose(help)),
    alike.length ? drawFolded(`${alike.length} more like it`, alike) : null,
  ];
  if (error) return html("li", { class: severity }, title, ...body);
  // Closed, so that the titles of several warnings fit beside the board.
  if (alike.length) title.append(" ", html("span", { class: "tag" }, `${alike.length + 1} times`));
  const details = html("details", {}, html("summary", {}, title), html("div", {}, ...body));
  return html("li", { class: severity }, details);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return count > 0 && `${count} ${noun}${count === 1 ? "" : "s"}`;
}

byId("problem-fold").onclick = () => {
  const button = byId("problem-fold");
  const wasOpen = button.ariaExpanded === "true";
  button.ariaExpanded = String(!wasOpen);
  button.textContent = wasOpen ? "Show" : "Hide";
};

/** @param {Report} report */
export function showProblems({ errors, warnings, problems }) {
  const counts = [counted(errors, "error"), counted(warnings, "warning")].filter(Boolean);
  const leftOut = errors + warnings - total(problems);
  byId("problems").dataset.worst = errors ? "error" : warnings ? "warning" : "none";
  byId("problem-count").textContent = counts.join(", ") || "No errors or warnings";
  const list = byId("problem-list");
  list.hidden = problems.length === 0;
  list.replaceChildren();
  const minor = problems.filter((problem) => problem.minor);
  let above = null;
  for (const problem of problems.filter((each) => !each.minor)) {
    if (problem.heading !== above) list.append(html("li", { class: "rank" }, problem.heading));
    above = problem.heading;
    list.append(drawProblem(problem));
  }
  if (minor.length) list.append(html("li", {}, drawFolded(`${minor[0].heading}: ${total(minor)}`, minor)));
  if (warnings === 1) list.querySelectorAll("details").forEach((details) => (details.open = true));
  if (leftOut)
    list.append(html("li", {}, ...prose(`${leftOut} more are listed by \`benchtop lint --all\`.`)));
}

/**
 * Says what became of a design that has errors.
 * @param {import("./protocol.js").Mode} mode
 */
export function showRemark(mode) {
  let remark = "Showing the last design that compiled.";
  if (mode === "broken") remark = "The board starts when you save a fix.";
  if (mode === "halted") remark = "The board has stopped.";
  setText(byId("problem-remark"), byId("problems").dataset.worst === "error" ? remark : "");
}
