"""Telling a desktop from a job. nvidia-smi lists a program that draws with Vulkan among the compute processes."""

from gpuledger.sources.hosts.smi_log import LoggedProcess

PROGRAMS = (
    *("Xorg", "Xwayland", "gnome-shell", "mutter", "kwin_wayland", "kwin_x11", "plasmashell", "cinnamon", "xfwm4"),
    *("sway", "Hyprland", "weston", "niri", "cosmic-comp", "gamescope", "gamescope-wl", "picom"),
    *("gnome-remote-desktop-daemon", "sunshine", "nxnode.bin", "dcvagent", "rustdesk"),
)
"""Display servers, compositors and remote desktops, which hold no GPU however much of its memory they use."""

WINDOW_MIB = 256
"""A file manager or a terminal stays below this. A simulator or a renderer, which also draws, does not."""


def only_draws(process: LoggedProcess | None) -> bool:
    if process is None or process.memory_mib is None:
        return False
    return "G" in process.type.split("+") and process.memory_mib < WINDOW_MIB
