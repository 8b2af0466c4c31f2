# SPDX-License-Identifier: GPL-2.0
# The Debian packages that each target needs, besides make and the compiler.
#
# $(call with_packages,PACKAGES) COMMAND installs the missing ones, and runs COMMAND with only their
# programs in PATH. So a program that is not declared here is not found, even if it is installed.
with_packages = BUILD=$(abspath $(O)) CC='$(CC)' scripts/with-packages $(sort $(1)) --

# $(call cross_packages,TRIPLE,DEBIAN_ARCH): GCC for the module, and the C library for the tools.
cross_packages = $(if $(filter $(2),$(shell dpkg --print-architecture)),gcc, \
	gcc-$(1) libc6-dev-$(2)-cross)

TOOL_PACKAGES = $(shell scripts/check-toolchain packages)

DEMO_PACKAGES = binutils bison clang-22 cpio flex kmod libelf1 pkgconf qemu-system-arm qemu-user \
	xz-utils $(call cross_packages,aarch64-linux-gnu,arm64)

# Every guest, and the debug kernel's build.
GUEST_PACKAGES = $(TOOL_PACKAGES) $(DEMO_PACKAGES) bc gcc libelf-dev perl qemu-system-ppc \
	qemu-system-x86 zstd $(call cross_packages,x86-64-linux-gnu,amd64) \
	$(call cross_packages,powerpc64le-linux-gnu,ppc64el)

LINT_PACKAGES = $(GUEST_PACKAGES) clang-format-22 clang-tidy-22 flake8 shellcheck sparse

TEST_PACKAGES = $(LINT_PACKAGES) bash-completion g++ git jq libclang-rt-22-dev linux-perf man-db \
	python3 strace time $(call cross_packages,i686-linux-gnu,i386) \
	$(call cross_packages,powerpc64-linux-gnu,ppc64)

BENCH_PACKAGES = $(TEST_PACKAGES) hyperfine

ARCHES_PACKAGES = $(GUEST_PACKAGES) $(call cross_packages,arm-linux-gnueabihf,armhf) \
	$(call cross_packages,s390x-linux-gnu,s390x) $(call cross_packages,riscv64-linux-gnu,riscv64)

DEB_PACKAGES = $(TOOL_PACKAGES) build-essential debhelper dh-dkms xz-utils

PACKAGE_TEST_PACKAGES = $(DEB_PACKAGES) e2fsprogs git jq lintian mmdebstrap qemu-system-x86
