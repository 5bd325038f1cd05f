- step:
    name: %NAME%
    max-time: 60
    %MORE%
    script:
      %SCRIPT%
