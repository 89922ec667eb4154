Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: APPLICATION_DESCRIPTION
License: APPLICATION_LICENSE_TYPE
AutoReqProv: no
Requires: glibc, libstdc++, zlib, gtk3, libXtst, libXxf86vm, fontconfig

# Repacking a jar or stripping the runtime would make the start-up cache unfit.
%define __os_install_post %{nil}
%define _build_id_links none

%description
APPLICATION_DESCRIPTION

%install
mkdir -p %{buildroot}/opt
cp -a %{_sourcedir}/opt/nixie %{buildroot}/opt

%files
/opt/nixie

%post
/opt/nixie/lib/app/integrate add

%preun
if [ "$1" -eq 0 ]; then /opt/nixie/lib/app/integrate remove; fi
