# SPDX-License-Identifier: GPL-2.0
"""A CPU whose counts are a hash of each event's encoding, and pmucat's metrics on those counts."""

import json
import subprocess
import zlib

# For the catalogs whose CPUs have different formulas, the CPU that the oracles are for.
CPU_IDS = {"neoverse-n2-v2": "0x410fd4f0"}
SLOTS_PER_CYCLE = 8
X86_UMASK = 0xff00
X86_CONTROL_BITS = 0x530000  # user, kernel, interrupt and enable, which libpfm4 may set
POWER_COUNTER_FIELD = 0xf0000
P4_CONFIG_BITS = 0x7ffffff001fc0fff  # without those that the kernel sets

# The configs of perf's generic events 0 (cycles) and 1 (instructions); on Intel also of
# cache-misses, branches and branch-misses.
GENERIC_CONFIGS = {"x86": {0: 0x3c, 1: 0xc0, 3: 0x412e, 4: 0xc4, 5: 0xc5},
                   "zen": {0: 0x76, 1: 0xc0},
                   "armv8": {0: 0x11, 1: 0x08}, "power": {0: 0x1e, 1: 0x2},
                   "power6": {0: 0x1e, 1: 0x2}, "s390": {0: 0, 1: 1}}
# Codes that count the same for a task: on other counters, or only while the thread runs.
POWER_EQUAL_CONFIGS = {**dict.fromkeys((0x1001e, 0x100f0, 0x200f4, 0x600f4), 0x1e),
                       **dict.fromkeys((0x10002, 0x100fe, 0x400fa, 0x500fa), 0x2),
                       0x400f0: 0x3e054}


def run_pmucat(*arguments, input_text=""):
    """Returns the JSON document. Status 3 means that no metric has a value."""
    result = subprocess.run(["pmucat", "--json", *arguments], input=input_text, text=True,
                            capture_output=True)
    if "has no uncore events" in result.stderr:
        return []
    if result.returncode not in (0, 3):
        raise RuntimeError(f"pmucat {' '.join(arguments)}: {result.stderr}")
    return json.loads(result.stdout)


def hash_count(*key):
    return 10**9 + zlib.crc32(repr(key).encode())


def sum_umask_bits(key, umask):
    """Each bit of a unit mask counts separately, so that a umask equals the sum of its parts."""
    bits = [bit for bit in range(umask.bit_length()) if umask >> bit & 1]
    return sum(hash_count(key, bit) for bit in bits or [None])


class SeededCpu:
    def __init__(self, catalog):
        self.name = catalog["name"]
        self.is_intel = catalog["family"] == "x86" and "Intel" in catalog["cpus"][0]
        is_zen = catalog["family"] == "x86" and not self.is_intel
        self.family = "zen" if is_zen else catalog["family"]
        metrics = run_pmucat("list", "--metrics", self.name)
        self.presets = {metric["name"]: metric["formula"] for metric in metrics if metric["preset"]}
        self.vendor_metrics = [metric["name"] for metric in metrics if not metric["preset"]]
        self.cycle_count = self.get_generic_count(0)
        self.instruction_count = self.get_generic_count(1)
        self.event_names = None

    def get_count(self, config):
        if self.family in ("x86", "zen"):
            return sum_umask_bits(config & ~(X86_UMASK | X86_CONTROL_BITS), config & X86_UMASK)
        if self.family == "p4":
            config &= P4_CONFIG_BITS
        if self.family == "power":
            config &= ~POWER_COUNTER_FIELD if config >> 32 else -1  # a data-source event
            config = POWER_EQUAL_CONFIGS.get(config, config)
        return hash_count(config)

    def get_generic_count(self, number):
        config = GENERIC_CONFIGS.get(self.family, {}).get(number)
        return hash_count("generic", number) if config is None else self.get_count(config)

    def get_counts(self, events):
        """Returns the count of each of the event strings."""
        counts = []
        for encoding in run_pmucat("encode", "--cpu", self.name, *events):
            if encoding["config"] is None:
                terms = dict(encoding.get("terms") or {"name": encoding["input"]})
                umask = int(terms.pop("umask", "0"), 16)
                counts.append(sum_umask_bits((encoding["pmu"], sorted(terms.items())), umask))
            elif encoding["type"] == 0:
                counts.append(self.get_generic_count(int(encoding["config"], 16)))
            else:
                counts.append(self.get_count(int(encoding["config"], 16)))
        return counts

    def get_count_by_name(self, name):
        """Returns None unless the catalog has the name, with '_' for any of its dots."""
        if name in ("cycles", "instructions"):
            return self.cycle_count if name == "cycles" else self.instruction_count
        if self.event_names is None:
            events = run_pmucat("list", self.name) + run_pmucat("list", "--uncore", self.name)
            self.event_names = {event["name"].upper().replace(".", "_"): event["name"]
                                for event in events}
            self.counts_by_name = {}
        if name in self.event_names and name not in self.counts_by_name:
            self.counts_by_name[name] = self.get_counts([self.event_names[name]])[0]
        return self.counts_by_name.get(name)

    def evaluate(self, metric_names):
        """Returns the entries of pmucat eval for metric_names, in a run of one second."""
        if not metric_names:
            return []
        # PAPI's formulas assume the vector length of the CPU that they are for.
        sve_bytes = 64 if self.name in ("a64fx", "monaka") else 16
        arguments = ["eval", "--cpu", CPU_IDS.get(self.name, self.name), "--scope=cpu", "--smt=off",
                     f"--set=slots={SLOTS_PER_CYCLE}", f"--set=sve_bytes={sve_bytes}",
                     "--set=has_pmem=0",
                     "-M", ",".join(f"{self.name}::{name}" for name in metric_names), "-"]
        # The lines have the group of pmucat stat -x, as the counts are by the corrected codes.
        lines = "1000000000;ns;duration_time;1000000000;100.00;;;1;;\n"
        events = [event["input"] for event in run_pmucat(*arguments, input_text=lines)["events"]
                  if event["input"] != "duration_time"]
        for event, count in zip(events, self.get_counts(events) if events else []):
            lines += f"{count};;{event};1000000000;100.00;;;1;;\n"
        return run_pmucat(*arguments, input_text=lines)["metrics"]
