# SPDX-License-Identifier: GPL-2.0
"""What the vendors' metrics, PAPI's presets and LIKWID's groups compute from seeded counts.

Each oracle returns a dictionary from a preset's name to its value in the preset's unit, for a run
of one second. It has only the presets that the oracle defines for the CPU.
"""

import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from seeded_cpu import SLOTS_PER_CYCLE

# Catalog: libpfm4's PMU, which is also PAPI's name for the CPU; LIKWID's directory.
ORACLE_NAMES = {
    "bonnell": ("atom", "atom"), "silvermont": ("slm", "silvermont"),
    "goldmont": ("glm", "goldmont"), "sierraforest": (None, "SRF"), "knl": ("knl", "knl"),
    "nehalemep": ("nhm", "nehalem"), "nehalemex": ("nhm_ex", "nehalemEX"),
    "westmereep-sp": ("wsm", "westmere"), "westmereep-dp": ("wsm_dp", "westmere"),
    "westmereex": ("wsm_dp", "westmereEX"), "sandybridge": ("snb", "sandybridge"),
    "jaketown": ("snb_ep", "sandybridgeEP"), "ivybridge": ("ivb", "ivybridge"),
    "ivytown": ("ivb_ep", "ivybridgeEP"), "haswell": ("hsw", "haswell"),
    "haswellx": ("hsw_ep", "haswellEP"), "broadwell": ("bdw", "broadwell"),
    "broadwellde": ("bdw_ep", "broadwellD"), "broadwellx": ("bdw_ep", "broadwellEP"),
    "skylake": ("skl", "skylake"), "skylakex": ("skx", "skylakeX"),
    "cascadelakex": ("clx", "CLX"), "icelake": ("icl", "ICL"), "icelakex": ("icx", "ICX"),
    "tigerlake": ("icl", "TGL"), "rocketlake": ("icl", "RKL"), "sapphirerapids": ("spr", "SPR"),
    "emeraldrapids": ("emr", "EMR"), "graniterapids": ("gnr", "GNR"), "p4": ("netburst_p", None),
    "amdzen1": ("amd64_fam17h_zen1", "zen"), "amdzen2": ("amd64_fam17h_zen2", "zen2"),
    "amdzen3": ("amd64_fam19h_zen3", "zen3"), "amdzen4": ("amd64_fam19h_zen4", "zen4"),
    "amdzen5": ("amd64_fam1ah_zen5", "zen5"),
    "cortex-a53": ("arm_ac53", "arm8"), "cortex-a57-a72": ("arm_ac57", "arm8"),
    "cortex-a76": ("arm_ac76", None), "neoverse-n1": ("arm_n1", "arm8_n1"),
    "neoverse-n2-v2": ("arm_v2", "nvidia_grace"), "neoverse-v1": ("arm_v1", None),
    "thunderx2": ("arm_thunderx2", "arm8_tx2"), "a64fx": ("arm_a64fx", "arm64fx"),
    "monaka": ("arm_monaka", None),
    "power6": ("power6", None), "power8": ("power8", "power8"), "power9": ("power9", "power9"),
    "power10": ("power10", None),
}

MISS_TYPES = ("branch", "l1d", "l1i", "l2", "llc", "dtlb", "itlb")


def add_ratios(values, instruction_count):
    """Adds to values the presets that are ratios of the counts in it."""
    instruction_count = values.get("instruction-count", instruction_count)
    for miss_type in MISS_TYPES:
        if f"{miss_type}-miss-count" in values:
            miss_count = values[f"{miss_type}-miss-count"]
            values[f"{miss_type}-mpki"] = 1000 * miss_count / instruction_count
    if "cycle-count" in values:
        values.setdefault("ipc", instruction_count / values["cycle-count"])
    if "branch-count" in values and "branch-miss-count" in values:
        values.setdefault("branch-miss-rate",
                          100 * values["branch-miss-count"] / values["branch-count"])
    return values


def evaluate_first(expressions, variables):
    """Returns the value of the first expression that names only variables, or None."""
    for expression in expressions:
        try:
            return eval(expression, {"__builtins__": {}}, variables)
        except NameError:
            continue
    return None


def evaluate_table(table, variables):
    values = {preset: evaluate_first(expressions, variables)
              for preset, expressions in table.items()}
    return {preset: value for preset, value in values.items() if value is not None}


# Expressions over the metrics of Linux's tables, with percentages as fractions. I and C are the
# counts of instructions and cycles.
VENDOR_IPC = ("tma_info_thread_ipc", "tma_info_core_ipc", "ipc", "IPC", "(1 / cpi)")
VENDOR_METRICS = {
    "instruction-count": [f"C * {ipc}" for ipc in VENDOR_IPC],
    "cycle-count": [f"I / {ipc}" for ipc in VENDOR_IPC],
    "branch-count": ["I / tma_info_inst_mix_ipbranch", "I / tma_info_br_inst_mix_ipbranch",
                     "I / IpBranch", "I * branch_mpki / 1000 / branch_misprediction_ratio"],
    "branch-miss-count": ["I / tma_info_bad_spec_ipmispredict",
                          "I / tma_info_br_inst_mix_ipmispredict", "I / IpMispredict",
                          "I * branch_mpki / 1000", "I * branch_mispredict_rate_percent / 100",
                          "I * BRANCH_MISPREDICTION_RATE"],
    "branch-miss-rate": ["100 * branch_misprediction_ratio", "100 * branch_misprediction_rate"],
    "l1d-miss-count": ["I * tma_info_memory_l1mpki / 1000", "I * l1d_cache_mpki / 1000",
                       "I * l1_ld_miss_rate_percent / 100", "I * L1_LD_MISS_RATE",
                       "l2_cache_accesses_from_l1_dc_misses",
                       "I * l2_cache_accesses_from_l1_dc_misses_pti / 1000"],
    "l1i-miss-count": ["I * l1_i_code_read_misses_with_prefetches_per_instr",
                       "I * l1i_cache_mpki / 1000", "I * l1_inst_miss_rate_percent / 100",
                       "I * L1_INST_MISS_RATE", "l2_cache_accesses_from_l1_ic_misses",
                       "I * l2_cache_accesses_from_l1_ic_misses_pti / 1000"],
    "l2-miss-count": ["I * tma_info_memory_l2mpki / 1000", "I * l2_cache_mpki / 1000",
                      "I * l2_ld_miss_rate_percent / 100", "I * L2_LD_MISS_RATE", "I * l2_mpi",
                      "l2_cache_misses_from_l1_dc_miss + l2_cache_misses_from_l1_ic_miss",
                      "I * (l2_cache_misses_from_l1_dc_miss_pti"
                      " + l2_cache_misses_from_l1_ic_miss_pti) / 1000"],
    "llc-miss-count": ["I * tma_info_memory_l3mpki / 1000", "I * ll_cache_read_mpki / 1000",
                       "I * l3_ld_miss_rate_percent / 100", "I * L3_LD_MISS_RATE",
                       "l1_demand_data_cache_fills_from_near_memory"
                       " + l1_demand_data_cache_fills_from_far_memory",
                       "I * (l1_demand_data_cache_fills_from_near_memory_pti"
                       " + l1_demand_data_cache_fills_from_far_memory_pti) / 1000"],
    "dtlb-miss-count": ["I * (tma_info_memory_tlb_load_stlb_mpki"
                        " + tma_info_memory_tlb_store_stlb_mpki) / 1000",
                        "I * (dtlb_2nd_level_load_mpi + dtlb_2nd_level_store_mpi)",
                        "I * (dtlb_load_mpi + dtlb_store_mpi)", "I * dtlb_mpki / 1000",
                        "I * dtlb_miss_rate_percent / 100", "I * DTLB_MISS_RATE",
                        "l2_dtlb_misses", "I * l2_dtlb_misses_pti / 1000"],
    "itlb-miss-count": ["I * tma_info_memory_tlb_code_stlb_mpki / 1000",
                        "I * itlb_2nd_level_mpi", "I * itlb_mpi", "I * itlb_mpki / 1000",
                        "I * itlb_miss_rate_percent / 100", "I * ITLB_MISS_RATE",
                        "l2_itlb_misses", "I * l2_itlb_misses_pti / 1000"],
    "flops": ["tma_info_system_gflops", "gflops"],
    "memory-bandwidth": ["memory_bandwidth_total", "1000 * tma_info_system_dram_bw_use",
                         "umc_mem_bandwidth", "nps1_die_to_dram / 6.1e-5 * 64 / 1e6"],
    "frontend-bound": ["100 * tma_frontend_bound", "100 * frontend_bound"],
    "backend-bound": ["100 * tma_backend_bound", "100 * backend_bound"],
    "bad-speculation": ["100 * tma_bad_speculation", "100 * bad_speculation",
                        "100 * slots_lost_misspeculation_fraction"],
    "retiring": ["100 * tma_retiring", "100 * retiring", "100 * retired_fraction"],
    "smt-contention": ["100 * smt_contention"],
}
VENDOR_METRIC_NAMES = set(re.findall(r"[A-Za-z]\w+", str(list(VENDOR_METRICS.values()))))


def get_vendor_values(cpu):
    names = [name for name in cpu.vendor_metrics if name in VENDOR_METRIC_NAMES]
    variables = {"I": cpu.instruction_count, "C": cpu.cycle_count}
    for metric in cpu.evaluate(names):
        if metric["value"] is not None:
            is_percentage = metric["unit"].startswith(("%", "percent"))
            variables[metric["name"]] = metric["value"] / (100 if is_percentage else 1)
    return add_ratios(evaluate_table(VENDOR_METRICS, variables), cpu.instruction_count)


def get_sbsa_values(cpu, events_directory):
    """Returns Arm's architected top-down metrics, where the CPU has their events."""
    values = {}
    for metric in json.loads(Path(events_directory, "arch/arm64/sbsa.json").read_text()):
        expression = metric["MetricExpr"].replace("#slots", str(SLOTS_PER_CYCLE))
        counts = {name: cpu.get_count_by_name(name.upper())
                  for name in re.findall(r"[a-z]\w+", expression)}
        if None not in counts.values():
            factor = float(re.match(r"\d+", metric["ScaleUnit"])[0])
            preset = metric["MetricName"].replace("_", "-")
            values[preset] = factor * evaluate_first([expression], counts)
    return values


PAPI_PRESETS = {
    "instruction-count": ["PAPI_TOT_INS"], "cycle-count": ["PAPI_TOT_CYC"],
    "branch-count": ["PAPI_BR_INS"], "branch-miss-count": ["PAPI_BR_MSP"],
    "l1d-miss-count": ["PAPI_L1_DCM"], "l1i-miss-count": ["PAPI_L1_ICM"],
    "l2-miss-count": ["PAPI_L2_DCM", "PAPI_L2_TCM"],
    "llc-miss-count": ["PAPI_L3_TCM", "PAPI_L3_DCM"],
    "dtlb-miss-count": ["PAPI_TLB_DM"], "itlb-miss-count": ["PAPI_TLB_IM"],
    "flops": ["PAPI_FP_OPS / 1e9"],
}


def parse_papi_table(text):
    """Returns for each CPU name a dictionary from a preset to its type and operands."""
    table, cpu_names, is_in_header = defaultdict(dict), [], False
    for line in text.splitlines():
        line = re.split(r",\s*(?:NOTE|[LS]DESC)\s*,", line)[0]
        keyword, *fields = (field.strip() for field in line.split(","))
        if keyword == "CPU":
            cpu_names = (cpu_names if is_in_header else []) + fields[:1]
            is_in_header = True
        elif keyword == "PRESET":
            is_in_header = False
            for name in cpu_names:
                table[name][fields[0]] = (fields[1], [field for field in fields[2:] if field])
    return table


def get_papi_events(definition):
    derived_type, operands = definition
    return operands[1:] if derived_type in ("DERIVED_POSTFIX", "DERIVED_INFIX") else operands


def evaluate_papi_definition(definition, counts):
    """Returns the value for counts, which are in the order of get_papi_events()."""
    derived_type, operands = definition
    if derived_type in ("NOT_DERIVED", "DERIVED_CMPD"):
        return counts[0]
    if derived_type == "DERIVED_ADD":
        return sum(counts)
    if derived_type == "DERIVED_SUB":
        return counts[0] - sum(counts[1:])
    if derived_type != "DERIVED_POSTFIX":
        raise ValueError(f"unsupported type {derived_type} in PAPI's table")
    stack = []
    for token in filter(None, operands[0].split("|")):
        if token in "+-*/":
            right = stack.pop()
            stack.append(eval(f"a {token} b", {"a": stack.pop(), "b": right}))
        else:
            stack.append(counts[int(token[1:])] if token[0] == "N" else float(token))
    return stack.pop()


class Oracles:
    """PAPI's and LIKWID's data, from the directory that tests/metric/oracle-data prints."""

    def __init__(self, directory):
        self.directory = Path(directory)
        self.papi_table = parse_papi_table(
            (self.directory / "papi_events.csv").read_text(errors="replace"))
        self.unresolved_events = set()

    def encode_with_libpfm(self, cpu, pmu, events):
        """Returns the config of each of events that libpfm4 encodes."""
        arch, emulator = {"armv8": ("arm64", "aarch64"), "power": ("ppc64le", "ppc64le"),
                          "power6": ("ppc64le", "ppc64le")}.get(cpu.family, ("x86_64", "x86_64"))
        build_directory = Path(os.environ["BUILD"], f"preset-oracles-{arch}")
        output = subprocess.run(
            [f"qemu-{emulator}", "-L", build_directory / "sysroot",
             "-E", f"LD_LIBRARY_PATH={self.directory / arch}",
             build_directory / "guest/pfm-client", "encode"], check=True,
            env={**os.environ, "LIBPFM_FORCE_PMU": pmu}, capture_output=True, text=True,
            input="".join(f"{string}\n" for string in events)).stdout
        matches = (re.search(r" (0x\w+) 0x", line) for line in output.splitlines())
        return {event: int(match[1], 16) for event, match in zip(events, matches) if match}

    def evaluate_papi_presets(self, cpu):
        """Returns the values of PAPI's presets by their own names."""
        pmu = ORACLE_NAMES.get(cpu.name, (None, None))[0]
        names = set(re.findall(r"PAPI_\w+", str(PAPI_PRESETS))) | {"PAPI_SP_OPS", "PAPI_DP_OPS"}
        definitions = {name: definition for name, definition in self.papi_table[pmu].items()
                       if name in names}
        events = sorted({event for definition in definitions.values()
                         for event in get_papi_events(definition)})
        configs = self.encode_with_libpfm(cpu, pmu, events) if events else {}
        if cpu.is_intel and len(configs) < len(events):
            configs = self.encode_with_libpfm(cpu, "ix86arch", events) | configs
        self.unresolved_events |= {f"papi {cpu.name} {event}" for event in events
                                   if event not in configs}
        values = {
            name: evaluate_papi_definition(
                definition,
                [cpu.get_count(configs[event]) for event in get_papi_events(definition)])
            for name, definition in definitions.items()
            if all(event in configs for event in get_papi_events(definition))}
        # On Intel, PAPI_FP_OPS is missing or is not weighted by the vector width.
        if cpu.is_intel and "PAPI_SP_OPS" in values and "PAPI_DP_OPS" in values:
            values["PAPI_FP_OPS"] = values["PAPI_SP_OPS"] + values["PAPI_DP_OPS"]
        return values

    def evaluate_likwid_group(self, cpu, path):
        """Returns the values of a group's metrics, as variables such as BRANCH_branch_rate."""
        event_text, metric_text = re.search(r"EVENTSET(.*?)METRICS(.*?)(?:LONG|$)",
                                            path.read_text(errors="replace"), re.S).groups()
        events = dict(line.split()[:2] for line in event_text.splitlines() if line.strip())
        instance_counts = Counter(events.values())
        counters = {"time": 1}
        for counter, event in events.items():
            is_uncore = counter.startswith("MBOX")
            count = cpu.get_count_by_name(f"UNC_M_{event}" if is_uncore else event)
            if count is None:
                count = cpu.get_count_by_name(translate_likwid_event(event))
            if count is not None:
                counters[counter] = count / (instance_counts[event] if is_uncore else 1)
        values = {}
        for line in metric_text.splitlines():
            *words, formula = line.split() or [""]
            name = f"{path.stem}_" + "_".join(re.findall(r"\w+", " ".join(words).lower()))
            if name in LIKWID_METRIC_NAMES:
                value = evaluate_first([formula], counters)
                if value is not None:
                    values[name] = value
                self.unresolved_events |= {
                    f"likwid {cpu.name} {events.get(counter, counter)}"
                    for counter in re.findall(r"\b[A-Z]{3}\w+", formula) if counter not in counters}
        return values

    def get_likwid_values(self, cpu):
        directory = self.directory / "likwid" / (ORACLE_NAMES.get(cpu.name, (None, None))[1] or "-")
        variables = {"I": cpu.instruction_count, "C": cpu.cycle_count}
        for path in directory.glob("*.txt"):
            if any(name.startswith(f"{path.stem}_") for name in LIKWID_METRIC_NAMES):
                variables |= self.evaluate_likwid_group(cpu, path)
        return add_ratios(evaluate_table(LIKWID_METRICS, variables), cpu.instruction_count)


def convert_papi_values(cpu, papi_values):
    return add_ratios(evaluate_table(PAPI_PRESETS, papi_values), cpu.instruction_count)


def translate_likwid_event(name):
    """LIKWID's codes are compiled into its library, so look its names up in Linux's tables."""
    fixed_events = {"INSTR_RETIRED_ANY": "instructions", "CPU_CLK_UNHALTED_CORE": "cycles"}
    linux_name = name.replace("_CAUSES", "_MISS_CAUSES").replace("SSE_FP_", "SSE_")
    return fixed_events.get(name, linux_name)


LIKWID_METRICS = {
    "instruction-count": ["C / BRANCH_cpi"],
    "cycle-count": ["I * BRANCH_cpi"],
    "branch-count": ["I * BRANCH_branch_rate"],
    "branch-miss-count": ["I * BRANCH_branch_misprediction_rate"],
    "l1d-miss-count": ["1e9 / 64 * L2_l2d_load_data_volume_gbytes"],
    "l1i-miss-count": ["I * ICACHE_l1i_miss_rate"],
    "l2-miss-count": ["I * L2CACHE_l2_miss_rate"],
    "llc-miss-count": ["I * L3CACHE_l3_miss_rate"],
    "dtlb-miss-count": ["TLB_DATA_l1_dtlb_load_misses + TLB_DATA_l1_dtlb_store_misses",
                        "TLB_DATA_l1_dtlb_misses"],
    "itlb-miss-count": ["TLB_INSTR_l1_itlb_misses"],
    "flops": ["(FLOPS_DP_dp_mflop_s + FLOPS_SP_sp_mflop_s + FLOPS_HP_hp_mflop_s) / 1000",
              "(FLOPS_DP_dp_mflop_s + FLOPS_SP_sp_mflop_s) / 1000", "FLOPS_sp_dp_mflop_s / 1000"],
    "memory-bandwidth": ["MEM_memory_bandwidth_mbytes_s"],
    "frontend-bound": ["TMA_front_end"], "backend-bound": ["TMA_back_end"],
    "bad-speculation": ["TMA_speculation"], "retiring": ["TMA_retiring"],
}
LIKWID_METRIC_NAMES = set(re.findall(r"[A-Z]\w+", str(list(LIKWID_METRICS.values()))))
