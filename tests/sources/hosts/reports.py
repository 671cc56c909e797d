"""Text in the layout of `nvidia-smi -q`."""


def report(uuid, *instances, mig=False, recovery="None", processes=(), minor=0):
    """An instance is the id of its GPU instance and its MiB. A process is its id, its type and its MiB."""
    lines = ["", "==============NVSMI LOG==============", "", "Attached GPUs : 1", "GPU 00000000:83:00.0"]
    lines += ["    MIG Mode", f"        Current      : {'Enabled' if mig or instances else 'Disabled'}"]
    for index, (gpu_instance, memory) in enumerate(instances):
        lines += ["    MIG Device", f"        Index   : {index}", f"        GPU Instance ID   : {gpu_instance}"]
        lines += ["        Shared FB Memory Usage", f"            Total   : {memory} MiB", "            Used : 9 MiB"]
        lines += ["        Shared BAR1 Memory", "            Total   : 59237 MiB"]
    lines += [f"    GPU UUID   : {uuid}", f"    Minor Number   : {minor}", f"    GPU Recovery Action   : {recovery}"]
    lines += ["    FB Memory Usage", "        Total   : 143771 MiB", "    BAR1 Memory Usage", "        Total : 256 MiB"]
    lines += ["    Processes" if processes else "    Processes   : None"]
    for pid, kind, memory in processes:
        lines += ["        GPU instance ID   : N/A", f"        Process ID   : {pid}", f"            Type   : {kind}"]
        lines += [f"            Used GPU Memory   : {memory} MiB"]
    return "\n".join(lines) + "\n"
