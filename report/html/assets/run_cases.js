// Every case, and all that is known of the one that is chosen.
'use strict';

function casesSection() {
  caseListing.show([
    {title: 'Case', value: (each) => each.name, prose: true},
    {title: 'Status', value: (each) => each.status, kind: (each) => each.status},
    {title: 'Instructions', value: (each) => each.instructions, show: format.whole},
    {title: 'Cycles', value: (each) => each.profile?.cycles, show: format.whole},
    {title: 'Conflict cycles', value: (each) => each.profile?.conflicts, show: format.whole},
    {title: 'Bound by', value: (each) => each.profile?.bound},
    {
      title: 'Findings',
      value: (each) => each.findings.length || null,
      show: format.whole,
      keywords: (each) => each.findings.map(({rule}) => `[${rule}]`).join(' '),
    },
  ], cases);
  section('cases', 'Cases', 'Click a heading to sort, or a case to see it below.', caseListing.element);
  view.watch(() => caseListing.draw());
}

function describeCase({name, place, status, skipReason, profile, placement, lockstep, failures, findings, remarks,
                       rerun}) {
  const timing = profile && `${format.count(profile.cycles, 'cycle')}, bound by ${profile.bound}`;
  return [element('h2', name),
          element('p.note', element(`span.${status}`, status), ' · ',
                  [skipReason, place, timing, placement?.trim(), lockstep].filter(Boolean).join(' · ')),
          [...remarks, ...(profile?.caveats ?? [])].map((text) => element('p.warning', text)),
          failures.map(({text}) => element('pre.failed', text)), findings.map(({text}) => element('pre', text)),
          element('pre', `$ ${rerun}`)];
}

casesSection();

/** Later scripts add their own parts to it. */
const caseSection = main.appendChild(element('section', {id: 'case'}, element('div')));
view.watch(() => fill(caseSection.firstChild, describeCase(view.shown)));
