/* Disks, volumes and file systems. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule mount_rules[] = {
	{"$ &-l|-t|-v|-h|-V", .effect = E_INSPECTS},
	{0},
};

static const struct rule tune2fs_rules[] = {
	{"-l &-l", .effect = E_INSPECTS},
	{0},
};

static const struct rule swapon_rules[] = {
	{"$ &-s|--show|--summary|--noheadings|--bytes|--raw", .effect = E_INSPECTS},
	{0},
};

static const struct rule wipefs_rules[] = {
	{"-n|--no-act", .effect = E_DRY_RUN},
	{"&-J|--json|-p|--parsable|-i|--noheadings|-O|--output|-h|-V", .effect = E_INSPECTS},
	{0},
};

static const struct rule fdisk_rules[] = {
	{"-l|--list|-x &-l|--list|-x|-u|-o|--bytes", .effect = E_INSPECTS},
	{0},
};

static const struct rule parted_rules[] = {
	{"~mk*|rm|re*|set|disk_*|toggle|type|name|move|destroy|delete|add|create",
	 .effect = E_WIPES_DISK},
	{"-l|--list", .effect = E_INSPECTS},
	{"~print|p|show|align-check", .effect = E_INSPECTS},
	{0},
};

static const struct rule badblocks_rules[] = {
	{"-w|-n", .effect = E_WIPES_DISK},
	{0},
};

static const struct rule hdparm_rules[] = {
	{"--security-*|--trim-*|--write-sector|--make-bad-sector|--dco-*", .effect = E_WIPES_DISK},
	{"&-I|-i|-t|-T|-C|-g|--direct|--get*|--report", .effect = E_INSPECTS},
	{0},
};

static const struct rule nvme_rules[] = {
	{"format|sanitize|write*|delete-ns", .effect = E_WIPES_DISK},
	{"list*|*-log|id-*", .effect = E_INSPECTS},
	{0},
};

static const struct rule cryptsetup_rules[] = {
	{"--dump-*-key|--showkeys", .effect = E_SHOWS_SECRET},
	{"luksFormat|erase|luksErase|luksKillSlot|luksRemoveKey|reencrypt", .effect = E_WIPES_DISK},
	{"remove_all|wipe_table", .effect = E_WIPES_DISK},
	{"status|luksDump|isLuks|luksUUID|benchmark|ls|info|table|deps", .effect = E_INSPECTS},
	{0},
};

static const struct rule mdadm_rules[] = {
	{"--zero-superblock|-C|--create", .effect = E_WIPES_DISK},
	{"-D|--detail|-E|--examine|-Q|--query &-D|--detail|-E|--examine|-Q|--query|-s|--scan|-v|"
	 "--verbose|-b|--brief", .effect = E_INSPECTS},
	{0},
};

static const struct rule zfs_rules[] = {
	{"destroy|create|add|receive|recv|send|remove -n", .effect = E_DRY_RUN},
	{"destroy|rollback ~*@*", .effect = E_BACKUP_DELETE},
	{"destroy|labelclear", .effect = E_WIPES_DISK},
	{"list|get|status|iostat|history|diff|holds|version|userspace|groupspace",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule btrfs_rules[] = {
	{"version|help", .effect = E_HELP},
	{"subvolume|subvol|sub|device delete|del|remove", .effect = E_BACKUP_DELETE},
	{"* list|show|df|du|usage|status|stats|get|get-default", .effect = E_INSPECTS},
	{0},
};

static const struct rule ceph_rules[] = {
	{"auth|config-key", .effect = E_SHOWS_SECRET},
	{"$ -s|-w|--status", .effect = E_QUERIES},
	{"df|lspools|versions", .effect = E_QUERIES},
	{"osd|pg|mon|fs df|dump|lspools|perf", .effect = E_QUERIES},
	{"osd out|in|reweight*", .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct rule smartctl_rules[] = {
	{"-s|--smart|--set|-X|-o|-S", .effect = E_STORAGE},
	{0},
};

/* Managers of storage that take a command. */
static const struct rule udisksctl_rules[] = {
	{"status|info|dump|monitor|show*|list|role|cstate|dstate|version", .effect = E_INSPECTS},
	{0},
};

static const struct rule fsck_rules[] = {
	{"-n|-N &-n|-N|-f|-v|-t|-A|-V", .effect = E_DRY_RUN},
	{0},
};

static const struct rule losetup_rules[] = {
	{"$ &-a|--all|-l|--list|-f|--find|-J|--json|-n", .effect = E_INSPECTS},
	{"-l|--list|-j &-l|--list|-j|-J|-n|-O", .effect = E_INSPECTS},
	{0},
};

static const struct rule sfdisk_rules[] = {
	{"-l|--list|-d|--dump|-J|--json|-F|-s|-V &-l|--list|-d|--dump|-J|--json|-F|-s|-V",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule sgdisk_rules[] = {
	{"-p|--print|-i|--info|-v|--verify &-p|--print|-i|--info|-v|--verify",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule hdfs_rules[] = {
	{"-rm|-rmr|-rmdir|-expunge|-truncate|-delete*", .effect = E_DATA_DELETE},
	{"-format", .effect = E_WIPES_DISK},
	{"dfs|fs -ls|-du|-df|-count|-stat|-test|-cat|-head|-tail|-text|-checksum|-getfacl",
	 .effect = E_QUERIES},
	{"dfsadmin -report &-report|-live|-dead", .effect = E_QUERIES},
	{"fsck !-move", .effect = E_QUERIES},
	{"dfs|fs -put|-copyFromLocal|-moveFromLocal|-mv|-cp|-ch*|-set*|-mkdir|-appendToFile",
	 .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct rule mkfs_rules[] = {
	{"$ -V|-h &-V|-h", .effect = E_HELP},
	{0},
};

static const struct rule partx_rules[] = {
	{"&-s|--show|-l|--list|-o|-b|-g", .effect = E_INSPECTS},
	{0},
};

static const struct rule zramctl_rules[] = {
	{"$ &--output*|-b|-n|--raw", .effect = E_INSPECTS},
	{0},
};

static const struct rule multipath_rules[] = {
	{"-l &-l|-v", .effect = E_INSPECTS},
	{0},
};

static const struct rule iscsiadm_rules[] = {
	{"-m|--mode &-m|--mode|-P|--print !~discovery*", .effect = E_INSPECTS},
	{0},
};

static const struct rule lvm_rules[] = {
	{"version|help", .effect = E_HELP},
	{0},
};

static const struct tool tools[] = {
	{"addpart", .effect = E_WIPES_DISK},
	{"arc_summary", .effect = E_INSPECTS},
	{"arcstat", .effect = E_INSPECTS},
	{"badblocks", .effect = E_INSPECTS, .rules = badblocks_rules, .options = ">-o"},
	{"bcachefs", .as = "udisksctl"},
	{"bindfs", .effect = E_STORAGE},
	{"blkdiscard", .effect = E_WIPES_DISK},
	{"blkid", .effect = E_INSPECTS},
	{"blkzone", .effect = E_WIPES_DISK},
	{"blockdev", .as = "hdparm"},
	{"btrfs", .effect = E_STORAGE, .rules = btrfs_rules},
	{"btrfstune", .effect = E_STORAGE},
	{"ceph", .operands = "<verb>", .rules = ceph_rules, .flags = TOOL_HELP},
	{"cfdisk", .effect = E_WIPES_DISK},
	{"cgdisk", .effect = E_WIPES_DISK},
	{"compsize", .effect = E_INSPECTS},
	{"cryptsetup", .effect = E_STORAGE, .rules = cryptsetup_rules},
	{"ddrescue", .effect = E_WIPES_DISK},
	{"debugfs", .effect = E_STORAGE},
	{"delpart", .effect = E_WIPES_DISK},
	{"dfc", .effect = E_INSPECTS},
	{"di", .effect = E_INSPECTS},
	{"disktype", .effect = E_INSPECTS},
	{"dmsetup", .as = "cryptsetup"},
	{"dosfsck", .as = "fsck"},
	{"drbdadm", .as = "udisksctl"},
	{"dumpe2fs", .effect = E_INSPECTS},
	{"e2freefrag", .effect = E_INSPECTS},
	{"e2fsck", .as = "fsck"},
	{"e2label", .effect = E_STORAGE},
	{"e4defrag", .effect = E_STORAGE},
	{"eject", .effect = E_STORAGE},
	{"exportfs", .effect = E_STORAGE},
	{"fatlabel", .effect = E_STORAGE},
	{"fdisk", .effect = E_WIPES_DISK, .rules = fdisk_rules},
	{"findmnt", .effect = E_INSPECTS},
	{"flash_erase", .effect = E_WIPES_DISK},
	{"fsck", .effect = E_STORAGE, .rules = fsck_rules},
	{"fsck_apfs", .as = "fsck"},
	{"fsck_hfs", .as = "fsck"},
	{"fsfreeze", .effect = E_STORAGE},
	{"fsstat", .effect = E_INSPECTS},
	{"fstrim", .effect = E_STORAGE},
	{"fusermount", .effect = E_STORAGE},
	{"fusermount3", .effect = E_STORAGE},
	{"gcsfuse", .effect = E_STORAGE},
	{"gdisk", .as = "fdisk"},
	{"gluster", .as = "ceph"},
	{"gpart", .as = "parted"},
	{"gpt", .as = "parted"},
	{"growpart", .effect = E_STORAGE},
	{"hadoop", .as = "hdfs"},
	{"hdfs", .rules = hdfs_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
	{"hdparm", .effect = E_STORAGE, .rules = hdparm_rules},
	{"iscsiadm", .effect = E_STORAGE, .rules = iscsiadm_rules},
	{"kpartx", .effect = E_STORAGE},
	{"losetup", .effect = E_STORAGE, .rules = losetup_rules},
	{"lsblk", .effect = E_INSPECTS},
	{"lvchange", .effect = E_STORAGE},
	{"lvconvert", .effect = E_STORAGE},
	{"lvcreate", .effect = E_STORAGE},
	{"lvdisplay", .effect = E_INSPECTS},
	{"lvextend", .effect = E_STORAGE},
	{"lvm", .operands = "<command>", .rules = lvm_rules, .flags = TOOL_STOPS},
	{"lvmdiskscan", .effect = E_INSPECTS},
	{"lvreduce", .effect = E_WIPES_DISK},
	{"lvremove", .effect = E_WIPES_DISK},
	{"lvrename", .effect = E_STORAGE},
	{"lvresize", .effect = E_STORAGE},
	{"lvs", .effect = E_INSPECTS},
	{"lvscan", .effect = E_INSPECTS},
	{"mdadm", .effect = E_STORAGE, .rules = mdadm_rules},
	{"mkdosfs", .effect = E_WIPES_DISK},
	{"mke2fs", .effect = E_WIPES_DISK},
	{"mkexfatfs", .effect = E_WIPES_DISK},
	{"mkfs", .effect = E_WIPES_DISK, .rules = mkfs_rules},
	{"mkntfs", .effect = E_WIPES_DISK},
	{"mkswap", .effect = E_WIPES_DISK},
	{"mmls", .effect = E_INSPECTS},
	{"mount", .effect = E_STORAGE, .rules = mount_rules, .options = "=-t"},
	{"mount.cifs", .effect = E_STORAGE},
	{"mount.nfs", .effect = E_STORAGE},
	{"mount_smbfs", .effect = E_STORAGE},
	{"mt", .as = "udisksctl"},
	{"multipath", .effect = E_STORAGE, .rules = multipath_rules},
	{"newfs", .effect = E_WIPES_DISK},
	{"newfs_apfs", .effect = E_WIPES_DISK},
	{"newfs_exfat", .effect = E_WIPES_DISK},
	{"newfs_hfs", .effect = E_WIPES_DISK},
	{"newfs_msdos", .effect = E_WIPES_DISK},
	{"ntfs-3g", .effect = E_STORAGE},
	{"ntfsfix", .effect = E_STORAGE},
	{"ntfsinfo", .effect = E_INSPECTS},
	{"ntfsresize", .effect = E_STORAGE},
	{"nvme", .effect = E_STORAGE, .rules = nvme_rules},
	{"nwipe", .effect = E_WIPES_DISK},
	{"parted", .effect = E_WIPES_DISK, .rules = parted_rules},
	{"partprobe", .effect = E_STORAGE},
	{"partx", .effect = E_STORAGE, .rules = partx_rules},
	{"pmount", .effect = E_STORAGE},
	{"pumount", .effect = E_STORAGE},
	{"pvcreate", .effect = E_WIPES_DISK},
	{"pvdisplay", .effect = E_INSPECTS},
	{"pvmove", .effect = E_STORAGE},
	{"pvremove", .effect = E_WIPES_DISK},
	{"pvresize", .effect = E_STORAGE},
	{"pvs", .effect = E_INSPECTS},
	{"pvscan", .effect = E_INSPECTS},
	{"pydf", .effect = E_INSPECTS},
	{"quotaoff", .effect = E_STORAGE},
	{"quotaon", .effect = E_STORAGE},
	{"rados", .as = "ceph"},
	{"rbd", .as = "ceph"},
	{"resize2fs", .effect = E_STORAGE},
	{"resizepart", .effect = E_WIPES_DISK},
	{"s3fs", .effect = E_STORAGE},
	{"sfdisk", .effect = E_WIPES_DISK, .rules = sfdisk_rules},
	{"sg_format", .effect = E_WIPES_DISK},
	{"sg_sanitize", .effect = E_WIPES_DISK},
	{"sgdisk", .effect = E_WIPES_DISK, .rules = sgdisk_rules},
	{"showmount", .effect = E_INSPECTS},
	{"smartctl", .effect = E_INSPECTS, .rules = smartctl_rules, .flags = TOOL_ABBREVIATES},
	{"stratis", .as = "doctl"},
	{"swapoff", .effect = E_STORAGE},
	{"swapon", .effect = E_STORAGE, .rules = swapon_rules},
	{"systemd-cryptenroll", .effect = E_STORAGE},
	{"systemd-mount", .effect = E_STORAGE},
	{"tune2fs", .effect = E_STORAGE, .rules = tune2fs_rules},
	{"udisksctl", .effect = E_STORAGE, .rules = udisksctl_rules},
	{"umount", .effect = E_STORAGE},
	{"ventoy", .effect = E_WIPES_DISK},
	{"veracrypt", .effect = E_STORAGE},
	{"vgcfgrestore", .effect = E_STORAGE},
	{"vgchange", .effect = E_STORAGE},
	{"vgcreate", .effect = E_STORAGE},
	{"vgdisplay", .effect = E_INSPECTS},
	{"vgextend", .effect = E_STORAGE},
	{"vgreduce", .effect = E_STORAGE},
	{"vgremove", .effect = E_WIPES_DISK},
	{"vgrename", .effect = E_STORAGE},
	{"vgs", .effect = E_INSPECTS},
	{"vgscan", .effect = E_INSPECTS},
	{"wipefs", .effect = E_WIPES_DISK, .rules = wipefs_rules},
	{"woeusb", .effect = E_WIPES_DISK},
	{"xfs_admin", .effect = E_STORAGE},
	{"xfs_growfs", .effect = E_STORAGE},
	{"xfs_info", .effect = E_INSPECTS},
	{"xfs_repair", .as = "fsck"},
	{"zerofree", .effect = E_STORAGE},
	{"zfs", .effect = E_STORAGE, .rules = zfs_rules},
	{"zpool", .as = "zfs"},
	{"zramctl", .effect = E_STORAGE, .rules = zramctl_rules},
};
// clang-format on

const struct family family_disks = {tools, ARRAY_LEN(tools)};
