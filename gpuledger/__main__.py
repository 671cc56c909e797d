"""`python -m gpuledger`"""

from gpuledger import main

main()
