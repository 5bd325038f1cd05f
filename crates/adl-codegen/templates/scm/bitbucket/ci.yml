branches:
  "{main,master}":
    %CHECKS%
pull-requests:
  "**":
    %CHECKS%
