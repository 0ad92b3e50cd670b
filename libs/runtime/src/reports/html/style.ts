export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --line: #e2e5ea; --text: #1b2028; --muted: #606a78;
  --passed: #15773b; --failed: #c4262e; --warned: #8f5b00 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1217; --card: #181c23; --line: #2b313b; --text: #e4e8ee; --muted: #96a0ae;
    --passed: #56c87e; --failed: #ff8080; --warned: #e8b552 }
}
* { box-sizing: border-box }
body { max-width: 1160px; margin: 0 auto; padding: 32px 16px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
p, dl, dd, ol, ul, figure, pre { margin: 0; padding: 0; list-style: none }
code, pre { font: 12.5px/1.6 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
h1 { margin: 2px 0 16px; font-size: 28px; letter-spacing: -.02em }
h3, dt { color: var(--muted); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
h3 { margin: 22px 0 8px }
dl { display: flex; flex-wrap: wrap; gap: 10px; margin-bottom: 24px }
dl > div, .flow { border: 1px solid var(--line); border-radius: 10px; background: var(--card) }
dl > div { min-width: 112px; padding: 10px 16px }
dd { font-size: 22px; font-weight: 600 }
summary { cursor: pointer }

.passed { color: var(--passed) } .failed { color: var(--failed) } .warned, .cancelled, .unproven, .flaky, .stale { color: var(--warned) }
.muted, .skipped, .is-skipped { color: var(--muted) }
.badge, .chip, .message { background: color-mix(in srgb, currentColor 10%, transparent) }
.badge { flex: none; width: 80px; border-radius: 6px; padding: 2px 0; font-size: 12px; font-weight: 600; text-align: center }
.chip { display: inline-block; margin-right: 6px; border-radius: 10px; padding: 0 8px; font-size: 12px }
.duration { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap }

.flow { margin-bottom: 10px }
.flow > summary { display: flex; align-items: center; gap: 12px; padding: 12px 16px }
.flow > summary::-webkit-details-marker { display: none }
.flow > summary::after { content: ''; flex: none; width: 7px; height: 7px; border: solid var(--muted);
  border-width: 0 2px 2px 0; transform: rotate(-45deg) }
.flow[open] > summary::after { transform: rotate(45deg) }
.title { flex: 1 } .title > code { margin: 0 6px }
.body { border-top: 1px solid var(--line); padding: 0 16px 16px }
.message { margin-top: 16px; border-left: 3px solid; border-radius: 4px; padding: 9px 14px; white-space: pre-wrap }
h3 + .message, .message + .message { margin-top: 6px }
.message p { color: var(--text) }

.evidence { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0 28px }
.shot { position: relative; margin-top: 22px; border-radius: 6px; box-shadow: 0 0 0 1px var(--line) }
.shot img { display: block; max-width: min(600px, 100vw - 66px); max-height: 620px; border-radius: 6px }
.outline { position: absolute; outline: 2px solid #d6217f; border-radius: 2px; background: #d6217f14 }
.outline .number { position: absolute; top: -11px; left: -11px }
.number { flex: none; min-width: 20px; height: 20px; padding: 0 4px; border-radius: 10px; white-space: nowrap; background: #d6217f; color: #fff;
  font-size: 12px; line-height: 20px; text-align: center }
.facts { flex: 1 1 320px; min-width: 0 } .facts details { margin-top: 18px } .facts pre { margin-top: 8px; white-space: pre }
.nearest li { display: flex; gap: 10px; margin-bottom: 8px }
.scroll { max-height: 320px; overflow: auto; border-radius: 6px; padding: 8px 10px; background: var(--page) }
.logs td { padding: 0 10px 0 0; font-size: 12px } .source { white-space: nowrap }

.case-step { display: flex; flex-wrap: wrap; gap: 12px 28px; border-top: 1px solid var(--line); padding: 12px 8px }
.case-step.is-failed { background: color-mix(in srgb, var(--failed) 7%, transparent) }
.words { flex: 1 1 320px; min-width: 0 } .words p, .checks li { margin-bottom: 6px }
.checks li { display: flex; gap: 8px } .checks .number { color: #fff }
.views { display: flex; flex-wrap: wrap; gap: 16px; max-width: 100%; font-size: 12px }
.tall { width: 240px } .wide { width: 480px; max-width: 100% }
.view { position: relative; border-radius: 6px; background: var(--page); box-shadow: 0 0 0 1px var(--line) }
.view img { display: block; width: 100%; height: 100%; border-radius: 6px }
.view .outline { background: none }
.view .outline .number { inset: auto -9px calc(100% - 5px) auto; min-width: 16px; height: 16px; font-size: 10px; line-height: 16px }
.part { position: absolute; align-content: center; overflow: hidden; font-size: 8px; line-height: 1; white-space: nowrap; text-overflow: ellipsis }
.part:not([data-role=text], [data-role=title]) { border: 1px solid var(--muted); border-radius: 3px; text-align: center }

.bar { display: flex; height: 12px; overflow: hidden; border-radius: 4px; background: var(--line) }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-top: 8px; font-size: 13px }
.legend i { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px }
.launching { background: #8b7be0 } .finding { background: #3d8be8 } .settling { background: #e5b23c }
.retrying { background: #e2663c } .acting { background: #35ab78 } .asserting { background: #57c4d8 }
.scripts { background: #cf74b5 } .other { background: var(--line) }

table { border-collapse: collapse } td { vertical-align: baseline }
.steps { width: 100% } .steps td { border-top: 1px solid var(--line); padding: 5px 8px }
.steps .is-failed { background: color-mix(in srgb, var(--failed) 7%, transparent) }
.mark { width: 28px; font-weight: 700; text-align: center }
.place { width: 20%; font-size: 12px; text-align: right } .steps .duration { width: 76px }
.share { width: 130px } .share .bar { height: 7px; border-radius: 2px; background: none }
.note { margin: 3px 0; font-size: 13px; white-space: pre-wrap }
.gallery { display: flex; flex-wrap: wrap; gap: 14px; font-size: 12px }
.gallery img { display: block; max-width: min(340px, 100%); max-height: 340px; border: 1px solid var(--line); border-radius: 6px }
@media (max-width: 700px) { .share, .place { display: none } }
`;
