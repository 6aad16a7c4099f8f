// Uses each page in a frame, as a reader would. scripts/test_pages gives each a list of its `problems`.
'use strict';

function expect(actual, expected, what) {
  const holds = expected instanceof RegExp ? expected.test(actual) : String(actual) === String(expected);
  if (!holds) throw new Error(`${what}: expected ${expected}, got ${actual}`);
}

class Page {
  constructor(window) { this.window = window; }
  all(selector) { return [...this.window.document.querySelectorAll(selector)]; }
  text(selector) { return this.all(selector).map((node) => node.textContent.replaceAll('\u200b', '')); }
  chart(id) { return this.window.Chart.getChart(this.all(`#${id} canvas`)[0]); }
  column(id, title) { return this.text(`#${id} td:nth-child(${this.text(`#${id} th`).indexOf(title) + 1})`); }
  sortBy(id, title) { this.all(`#${id} th button`)[this.text(`#${id} th`).indexOf(title)].click(); }
  choose(id, title, value) { this.all(`#${id} tbody tr`)[this.column(id, title).indexOf(value)].click(); }

  /** The charts that show data: text and grid lines are grey, so they have coloured pixels. */
  drawnCharts() {
    return this.all('canvas').filter((canvas) => canvas.offsetWidth > 0).filter((canvas) => {
      const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, i) => i % 4 === 0 && data[i + 3] > 200 && Math.abs(red - data[i + 2]) > 50);
    }).length;
  }
}

const checks = {
  run(page) {
    expect(page.text('#results strong').slice(0, 3), [3, 2, 1], 'passed, failed and skipped');
    expect(page.column('failures', 'Kind'), ['tensor', 'findings'], 'the failures');
    expect(page.text('#case pre')[0], /^c differs from the expected values/, 'the first failure');
    expect(page.text('#coverage .card')[0], /^reachable bins hit0\.\d%\d+ of [\d,]+$/, 'the coverage');
    expect(page.column('holes', 'Group')[0], 'operation/2201/vadd.f16', 'the first holes');
    expect(page.column('cases', 'Case')[0], '</script><b id=injected>/<img id=injected src=x onerror=injected()><!--<script>', 'a name');
    page.all('#cases tbody tr')[0].click();
    expect(page.drawnCharts(), 2, 'charts');
    expect(page.chart('ub-map').data.labels, ['a', 'c'], 'buffers');
    expect(page.chart('ub-map').data.datasets[0].data, [0, 16, 16, 32], 'their KiB');

    const show = (name) => page.choose('cases', 'Case', `</script><b id=injected>/${name}`);
    show('later');
    expect(page.text('#case p')[0], /<b id=injected>not yet/, 'the reason to skip');
    expect(page.drawnCharts(), 0, 'charts of a skipped case');
    show('untimed');
    expect(page.drawnCharts(), 1, 'charts of an untimed case');
    show('long');
    expect(page.text('#timeline p')[0], /Showing 4 of 8 cores.* slices are merged into/, 'what is left out');

    const {canvas, chartArea, scales: {x: {max}}} = page.chart('timeline');
    for (const [type, share] of [['pointerdown', 0.25], ['pointerup', 0.5]]) {
      const clientX = canvas.getBoundingClientRect().left + chartArea.left + share * chartArea.width;
      canvas.dispatchEvent(new page.window.PointerEvent(type, {clientX}));
    }
    const {x} = page.chart('timeline').scales;
    expect([x.min, x.max].map((cycle) => Math.round(20 * cycle / max)), [5, 10], 'twentieths after a zoom');

    page.choose('findings', 'Rule', 'operand-bounds');
    expect(page.column('cases', 'Case'), /^[^,]*overrun$/, "a rule's cases");
  },

  four_points(page) {
    expect(page.text('h1'), '</title></script><b id=injected>', 'the name');
    expect(page.text('#answers .card.first dd'), 32, 'the winner');
    expect(page.drawnCharts(), 3, 'charts');
    expect(page.column('points', 'Notes'), /unmeasured.*baseline.*winner.*infeasible: breaks the constraint/, 'notes');
    page.sortBy('points', 'Cycles');
    expect(page.column('points', 'ub.bank_groups'), [32, 16, 8, 64], 'by rising cycles');
    page.sortBy('points', 'Cycles');
    expect(page.column('points', 'ub.bank_groups'), [8, 16, 32, 64], 'by falling cycles');

    // At a block stride of 8, all 64 blocks are written to one group of 8.
    page.choose('points', 'ub.bank_groups', '8');
    const written = page.all('#banks td').map(({title}) => title).filter((title) => /: [1-9].* written/.test(title));
    expect(written, 'bank 0: 64 blocks written', 'the heat map');
    page.choose('points', 'ub.bank_groups', '64');
    expect(page.text('#banks .infeasible'), /breaks the constraint/, 'the banks of an infeasible point');
  },

  many_points(page) {
    expect(page.drawnCharts() >= 4, true, 'charts');
    expect(page.chart('pareto').data.datasets.filter(({label}) => label !== 'winner').flatMap(({data}) => data).length, 2000, 'dots');
    page.sortBy('points', 'Row');
    page.sortBy('points', 'Row');
    page.all('#points .pager button')[1].click();
    expect(page.column('points', 'Row')[0], 1980, 'the second page, backwards');
  },

  no_feasible_point(page) {
    expect(page.text('#answers'), /No point is feasible.*2 points.*breaks the constraint/, 'the answer');
    expect(page.column('points', 'Notes'), /^infeasible.*,infeasible/, 'the rows');
  },
};

function verdict(name, {contentWindow: window}) {
  try {
    const page = new Page(window);
    expect(window.problems, [], 'errors while loading');
    checks[name](page);
    expect(window.problems, [], 'errors in use');
    expect(window.performance.getEntriesByType('resource').map((entry) => entry.name), [], 'requests');
    expect(page.all('#injected').length, 0, 'elements made from names');
    const {scrollWidth, clientWidth} = window.document.documentElement;
    expect(scrollWidth, clientWidth, 'the width');
    return 'PASS';
  } catch (error) {
    return `FAIL (${error.message})`;
  }
}

const widths = {run: [380], four_points: [1200, 380], many_points: [1200], no_feasible_point: [380]};
const frames = Object.keys(checks).flatMap((name) => widths[name].map((width) => {
  const frame = Object.assign(document.createElement('iframe'), {src: `${name}.html`, width, height: 800});
  return [name, document.documentElement.appendChild(frame)];
}));
onload = () => {
  const lines = frames.map(([name, frame]) => `${verdict(name, frame)} ${name} at ${frame.width} px`);
  document.getElementById('verdicts').textContent = `\n${lines.join('\n')}\n`;
};
