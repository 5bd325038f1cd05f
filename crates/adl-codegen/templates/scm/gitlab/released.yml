
%STAGE%-release:
  stage: %STAGE%
  image: %IMAGE%
  timeout: 1h
  resource_group: %STAGE%
  rules:
    - if: %BY_HAND%
  %MORE%
  script:
    %SCRIPT%
