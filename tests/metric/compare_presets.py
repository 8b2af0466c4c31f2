# SPDX-License-Identifier: GPL-2.0
"""Usage: compare_presets.py EVENTS_DIRECTORY ORACLE_DIRECTORY DIFFERENCES_FILE...

Compares each preset of each catalog in PMUCAT_PATH with each oracle that defines it, and prints
test lines. The last file of differences must have no entry that has become unnecessary.
"""

import math
import os
import subprocess
import sys
from collections import Counter
from fnmatch import fnmatch

import preset_oracles
from seeded_cpu import SeededCpu, run_pmucat

ARCHITECTURAL = ("instruction-count", "cycle-count", "ipc", "branch-*")
# For a family: a CPU, and the presets for which its events have one code on the whole family.
REFERENCE_CPUS = {"x86": ("skylake", ARCHITECTURAL), "zen": ("amdzen4", ARCHITECTURAL),
                  "s390": ("cf_z13", ARCHITECTURAL), "armv8": ("neoverse-n1", ("*",))}
# The CPUs in PAPI's table that are closest to those that libpfm4 lacks.
LAYER_CPUS = ("sapphirerapids", "emeraldrapids", "graniterapids", "amdzen4", "amdzen5",
              "neoverse-n2-v2", "cortex-a76", "monaka", "power10")
# A little below the counts with Linux 6.12, so that an oracle cannot be lost unnoticed.
MINIMUM_AGREEMENTS = {"vendor": 650, "family": 440, "papi": 260, "likwid": 360, "layer": 24}


def print_check(description, errors):
    print(f"{'not ok' if errors else 'ok'} - {description}")
    for error in errors:
        print(f"# {error}")


def read_differences(path):
    """Returns (oracle, preset pattern, CPU) for each combination in a line."""
    with open(path) as file:
        lines = [line.split() for line in file if line.strip() and not line.startswith("#")]
    return [(oracle, pattern, cpu) for oracles, patterns, *cpus in lines
            for oracle in oracles.split(",") for pattern in patterns.split(",") for cpu in cpus]


def matches_entry(finding, entry):
    return finding[0] == entry[0] and finding[2] == entry[2] and fnmatch(finding[1], entry[1])


def is_equal(actual, expected):
    return actual is not None and math.isclose(actual, expected, rel_tol=1e-8)


def evaluate_layer_presets(cpu):
    """Returns the values of the presets that pmucat exec gives PAPI, by PAPI's names."""
    text = subprocess.run([f"{os.environ['BUILD']}/tests/papi-table", cpu.name], check=True,
                          capture_output=True, text=True).stdout
    values = {}
    for name, definition in preset_oracles.parse_papi_table(text)[cpu.name].items():
        events = [event.removeprefix("perf::")
                  for event in preset_oracles.get_papi_events(definition)]
        values[name] = preset_oracles.evaluate_papi_definition(definition, cpu.get_counts(events))
    return values


class Comparison:
    def __init__(self, events_directory, oracles, reference_cpus):
        self.events_directory = events_directory
        self.oracles = oracles
        self.reference_values = {
            cpu.family: {preset: value for preset, value in self.get_reference_values(cpu).items()
                         if any(fnmatch(preset, pattern)
                                for pattern in REFERENCE_CPUS[cpu.family][1])}
            for cpu in reference_cpus}
        self.findings = {}  # from (oracle, preset, CPU) to a description
        self.pair_counts = Counter()
        self.agreement_counts = Counter()

    def get_reference_values(self, cpu):
        papi_values = preset_oracles.convert_papi_values(
            cpu, self.oracles.evaluate_papi_presets(cpu))
        return papi_values | preset_oracles.get_vendor_values(cpu)

    def compare_value(self, key, actual, expected, formula):
        if is_equal(actual, expected):
            self.agreement_counts[key[0]] += 1
        else:
            self.findings[key] = f"{actual} from {formula}, expected {expected}"
        return key not in self.findings

    def compare_preset(self, cpu, preset, actual, expectations):
        formula = cpu.presets[preset]
        results = [self.compare_value((oracle, preset, cpu.name), actual, values[preset], formula)
                   for oracle, values in expectations.items() if preset in values]
        if not formula:
            self.pair_counts["are unavailable"] += 1
        elif not results:
            self.pair_counts["have no oracle"] += 1
            self.findings["none", preset, cpu.name] = formula
        elif all(results):
            self.pair_counts["agree with every oracle"] += 1
        elif any(results):
            self.pair_counts["agree with one and differ from another"] += 1
        else:
            self.pair_counts["differ from every oracle"] += 1

    def compare_cpu(self, cpu):
        papi_values = self.oracles.evaluate_papi_presets(cpu)
        expectations = {"vendor": preset_oracles.get_vendor_values(cpu),
                        "papi": preset_oracles.convert_papi_values(cpu, papi_values),
                        "likwid": self.oracles.get_likwid_values(cpu)}
        family_values = self.reference_values.get(cpu.family, {})
        if cpu.family == "armv8":
            family_values = family_values | preset_oracles.get_sbsa_values(
                cpu, self.events_directory)
        expectations["family"] = {
            preset: value for preset, value in family_values.items()
            if cpu.presets.get(preset) and preset not in expectations["vendor"]}
        available = [preset for preset, formula in cpu.presets.items() if formula]
        values = {metric["name"]: metric["value"] for metric in cpu.evaluate(available)}
        for preset in cpu.presets:
            self.compare_preset(cpu, preset, values.get(preset), expectations)
        if cpu.name in LAYER_CPUS:
            for name, actual in evaluate_layer_presets(cpu).items():
                if name in papi_values:
                    self.compare_value(("layer", name, cpu.name), actual, papi_values[name], name)


def main(events_directory, oracle_directory, *difference_paths):
    cpus = {catalog["name"]: SeededCpu(catalog) for catalog in run_pmucat("list")
            if not catalog["addition"]}
    comparison = Comparison(events_directory, preset_oracles.Oracles(oracle_directory),
                            [cpus[name] for name, _ in REFERENCE_CPUS.values()])
    for cpu in cpus.values():
        comparison.compare_cpu(cpu)

    entries = [entry for path in difference_paths for entry in read_differences(path)]
    unlisted = {finding: text for finding, text in comparison.findings.items()
                if not any(matches_entry(finding, entry) for entry in entries)}
    print(f"# Of the presets on {len(cpus)} CPUs,",
          ", ".join(f"{count} {result}"
                    for result, count in sorted(comparison.pair_counts.items())))
    print(f"# {len(comparison.oracles.unresolved_events)} events of PAPI and LIKWID have no known",
          "encoding, so that their formulas are no oracle")
    for oracle, minimum in MINIMUM_AGREEMENTS.items():
        count = comparison.agreement_counts[oracle]
        print_check(f"{oracle}: {count} values agree, and at least {minimum} must",
                    [] if count >= minimum else ["an oracle's data was not read"])
        print_check(f"{oracle}: each difference has a recorded reason",
                    [f"{' '.join(key)}: {text}"
                     for key, text in unlisted.items() if key[0] == oracle])
    print_check("each preset that has no oracle is listed",
                [f"{' '.join(key)}: {text}" for key, text in unlisted.items() if key[0] == "none"])
    print_check("each listed difference exists",
                [" ".join(entry) for entry in read_differences(difference_paths[-1])
                 if not any(matches_entry(finding, entry) for finding in comparison.findings)])


if __name__ == "__main__":
    main(*sys.argv[1:])
