"""The report for CI services that read JUnit XML. It is red exactly when the run is."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from linkproof.model.text import spell
from linkproof.reports import wording
from linkproof.reports.view import RunView


def to_junit(view: RunView) -> str:
    result = view.result
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=spell(f"linkproof: {result.target}"))
    properties = SubElement(suite, "properties")
    for name, value in [*view.alerts, *view.subject, *view.details]:
        SubElement(properties, "property", name=name, value=value)
    # A test is read alone, so each that fails repeats its cause.
    causes = {}
    for section in view.news:
        for cause in section.causes:
            lines = [("cause", spell(cause.title)), *cause.explanation]
            causes.update(dict.fromkeys((one.verdict.case.id for one in cause.cases), lines))
    for verdict in result.verdicts:
        case = verdict.case
        test = SubElement(suite, "testcase", classname=spell(f"{case.op}.{case.group}"), name=spell(case.id))
        if verdict.is_gap:
            SubElement(test, "error", message=spell(f"not judged: {verdict.note}"))
        elif verdict.needs_attention:
            message = wording.status_with_advice(verdict)
            tag = "error" if verdict.outcome == "error" else "failure"
            facts = [*wording.facts(verdict, view.terms), *causes.get(case.id, [])]
            SubElement(test, tag, message=message).text = wording.as_block(facts)
        elif verdict.outcome == "known":
            SubElement(test, "skipped", message=spell(f"known failure. {verdict.note}".strip()))
        elif verdict.outcome == "skipped":
            SubElement(test, "skipped", message=spell(verdict.note))
    gaps = [f"Not judged: {gap}." for gap in result.account.gaps if gap.number and gap.noun != "case"]
    for number, problem in enumerate([*result.problems, *gaps], 1):
        test = SubElement(suite, "testcase", classname=view.problems_of, name=f"{view.problems_of}/coverage-{number}")
        SubElement(test, "failure", message=spell(problem))
    for attribute, path in {
        "tests": "testcase",
        "failures": "*/failure",
        "errors": "*/error",
        "skipped": "*/skipped",
    }.items():
        for element in (root, suite):
            element.set(attribute, str(len(suite.findall(path))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
